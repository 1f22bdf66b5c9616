"""What a column's name suggests. Each pattern is searched for in the `folded` name.

Letter case is no evidence, so CustomerID is the single word "customerid", and many patterns match the end of a word.
"""

import re
import unicodedata


def folded(name: str) -> str:
    """Lower-case words without accents, one space between them: "Código_Postal" is "codigo postal"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(re.findall(r"[^\W_]+|#", bare))


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.VERBOSE)


# Made up by a program, so it says nothing.
GENERIC = _pattern(r"^(column|col|field|unnamed|feature|attribute|var|v|x)? \s? \d{0,3} $")

EXPORTED = _pattern(
    r"^cluster (\s(?P<detail>name|distance|runner\sup|margin|pc1|pc2|far|note))? (\searlier)? (\s\d+)?$"
)

# Says that something was measured or counted, which outweighs a suspicious shape.
MEASURE = _pattern(r"""
    \b(n|nb|num|no|number|\#)\sof\b
    | \b(age|area|avg|cap|cost|debt|fat|fee|gdp|mass|max|mean|min|pop|qty|rate|size|sum|temp|cm|mm|km|kg|ms|usd|eur)\b
    | (count|cnt)\b(?<!account) | amount | assets | balance | budget | bytes | depth | distance | duration | frequency
    | height | income | length | population | price | profit | protein | quantity | rating | revenue | salary | sales
    | satisf | score | shares | speed | spend | temperature | tenure | total | value | volume | weight | width
    | anzahl | cantidad | \bnombre\sde?\b | 次数 | 数量 | 金额
""")
COUNT = _pattern(r"[^su]s$ | children | kinder | bath | times | ^(n|nb|num|\#)\s")  # visits, bedrooms, n_claim

IDENTIFIER = _pattern(r"""
    ^id\b | ids?$ | \bidentifi(er|ant|cador)\b | ^(index|idx|row\s?names?|obs|\#)$
    | \b(isbn|ssn|sku|ean|upc|mrn|dni|matricule)\b | 编号 | 序号 | [学工卡单账帐户]号
""")
ID_WITHIN = _pattern(r"\bid\b")  # customer_id_x; but "unique id count" measures
WORD_ENDING_IN_ID = _pattern(r"""
    (aid|bid|acid|kid|lipid|rapid|solid|valid|fluid|liquid|humid|grid|hybrid|covid|pyramid|[^et]oid|\b[lm]id|\barid)s?$
""")
_THINGS = """
    account|acct|artikel|batch|branch|card|case|cliente?|commande|contract|county|cust|customer|department|dept|district
    |employee|facture|flight|fold|invoice|item|jersey|kunden?|member|occupation|order|participant|passport|patient|plot
    |policy|product|receipt|record|respondent|row|sample|serial|site|speaker|state|station|store|student|subject|ticket
    |transaction|trial|user
"""
THING = _pattern(rf"""
    ^(id\s? | (n|no|numero)\s(de\s)?)? ({_THINGS})$ | \b({_THINGS}|loan|roll) \s? (no|nr|num|number|nummer|key|\#)$
""")
# An identifier only if it seldom repeats.
NUMBERING = _pattern(r"(\b(no|key|ref|numero)|nr|num|number|nummer|\#)$")
NAME = _pattern(r"(name|title)$")

CODE = _pattern(r"""
    (zip|\b(postal|postleitzahl|plz|blz|cep|fips|mcc|naics))\s?\d?$ | (?<!of\s)code$ | ^(cod|codigo)\b
    | (state|county)fp | tract$(?<!extract)(?<!contract) | 邮编 | [代编]码
""")
PHONE = _pattern(r"(phone|\b(tel|telefon|telefono|mobile|cell|fax|contact)) \s? (no|nr|num|number|\d)? $")

# Of numbers above 10,000, which is how a spreadsheet counts days.
DATE = _pattern(r"""
    (?<!to\s)date\b | timestamp | datetime | \b(dt|dob|datum|fecha|birthday|created|updated|joined|hired)\b | 日期
""")
YEAR = _pattern(r"^((fiscal|calendar|survey)\s?)?(year|yr|annee|jahr|ano|年份?|年度|time\speriod)$")
DATE_PART = _pattern(r"""
    ^(quarter|month|mnth|monat|mois|mes|月份?|week|day|hour|weekday|day\s?of\s?(week|month)) (\s?(no|num|number))? $
""")

_CLASS_WORDS = """
    class|classe|klasse|label|target|species|variety|cultivar|type|category|group|segment|cluster|outcome|diagnosis
    |digit|region|channel|gender|sex|sexe|sexo|geschlecht|status|类别|类型|性别|标签
"""
CLASS = _pattern(rf"^((true|actual|predicted|class)\s?)?({_CLASS_WORDS}|labels)$ | ^(y\s?(true|pred)|ground\s?truth)$")
ENDS_IN_CLASS = _pattern(rf"({_CLASS_WORDS})$ | ^(class|type)\sof\b")

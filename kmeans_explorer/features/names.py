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
    | \b(age|area|avg|cost|fee|gdp|max|mean|min|pop|qty|rate|size|sum|temp|cm|mm|km|kg|ms|usd|eur)\b
    | (count|cnt)\b(?<!account) | amount | balance | bytes | depth | distance | duration | frequency | height | income
    | length | population | price | quantity | rating | revenue | salary | sales | satisf | score | speed | spend
    | temperature | total | value | volume | weight | width
""")
COUNT = _pattern(r"[^su]s$ | children | ^(n|nb|num|\#)\s")  # visits, bedrooms, n_claim

IDENTIFIER = _pattern(r"^id\b | ids?$ | ^(index|idx|row\s?names?|obs)$ | \b(isbn|ssn|sku|ean|upc)\b | 编号 | 序号")
THING = _pattern(r"""
    ^(account|acct|card|case|client|cust|customer|employee|invoice|item|member|order|participant|patient|policy
      |product|record|respondent|row|sample|serial|store|student|subject|ticket|transaction|user)
    \s? (no|nr|num|number|key|\#)? $
""")
WORD_ENDING_IN_ID = _pattern(r"""
    (aid|bid|acid|kid|lipid|rapid|solid|valid|fluid|liquid|humid|grid|hybrid|covid|pyramid|[^et]oid|\b[lm]id|\barid)s?$
""")
NUMBERING = _pattern(r"(\b(no|nr|key|ref|numero)|num|number|nummer|\#)$")  # an identifier only if it seldom repeats
NAME = _pattern(r"(name|title)$")

CODE = _pattern(r"\b(zip|postal|plz|cep|fips)\s?\d?$ | (?<!of\s)code$ | ^(cod|codigo)\b")
PHONE = _pattern(r"(phone|\b(tel|telefon|telefono|mobile|cell|fax|contact)) \s? (no|nr|num|number|\d)? $")

DATE = _pattern(r"(?<!to\s)date\b | timestamp | datetime | \b(dt|dob|datum|fecha)\b | 日期")
YEAR = _pattern(r"^(year|yr|annee|jahr|ano|年份?)$")
DATE_PART = _pattern(r"^(quarter|month|mnth|week|day|hour|weekday|day\s?of\s?(week|month))$")

_CLASS_WORDS = """
    class|classe|klasse|label|target|species|variety|cultivar|type|category|group|segment|cluster|outcome|diagnosis
    |digit|region|channel|gender|sex|status
"""
CLASS = _pattern(rf"^({_CLASS_WORDS})$")
ENDS_IN_CLASS = _pattern(rf"({_CLASS_WORDS})$ | ^(class|type)\sof\b")

import html
import json
import re

import pytest
from plotly.offline import get_plotlyjs

from kmeans_explorer.analysis import Plan, analyse, build_analysis
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.model import apply_model, model_of
from kmeans_explorer.report import report_page
from kmeans_explorer.tables import read_table


def own_part(analysis):
    return report_page(analysis).replace(get_plotlyjs(), "")


def figures(page):
    return [json.loads(html.unescape(text)) for text in re.findall('data-figure="(.*?)"', page)]


def test_it_holds_the_cards_the_charts_and_the_method(customers):
    page = own_part(customers.renamed(("Regulars",)))
    assert "<h3>Regulars</h3>" in page
    assert methods_paragraph(customers) in html.unescape(page)
    assert re.findall("<h2>(.*)</h2>", page) == [
        *("Profile", "Rules", "Profile plot", "Means and standard deviations", "Stability", "Choice of k"),
        *("Methods", "To get the same labels again"),
    ]
    assert len(figures(page)) == 4


def test_the_first_page_stands_alone(customers):
    first = own_part(customers).partition("</header>")[0]
    assert (first.count("<article>"), len(figures(first))) == (5, 1)
    assert customers.features.preparation.in_brief() in first
    assert "36% of the customers and 58% of the income" in first
    assert "natural groups" in first


def test_the_verdict_is_for_the_chosen_k(customers):
    plan = Plan(choices=Choices(k=9), always_sweep=True)
    analysis = build_analysis(customers.table, plan)
    page = html.unescape(own_part(analysis))
    assert analysis.sweep.finding(9).explanation in page
    assert analysis.sweep.finding(5).explanation not in page


def test_it_names_nobody():
    rows = (f"{row},person{row}@example.org,Family{row // 2},{row % 7}.5,{row % 11}.5" for row in range(7001, 7061))
    table = read_table("\n".join(["id,email,Household,x,y", *rows]).encode(), "people.csv")
    page = own_part(analyse(table, Recipe(("x", "y"), ("id", "email", "Household")), Choices(k=2)))
    assert not re.search(r"person7|Family3|\b70[0-6]\d\b", page)


def test_users_text_stays_text():
    data = b"<b>x</b>,</script><i>y,<u>kind\n" + b"1,1,<s>a\n2,2,<s>a\n8,8,b\n9,9,b\n" * 5
    analysis = analyse(read_table(data, "<em>.csv"), choices=Choices(k=2))
    page = own_part(analysis.renamed(("<img src=x>", "%{x}")))
    assert not re.search("<(b>x|i>|u>|s>|em>|img)", page + json.dumps(figures(page)))
    assert "&lt;img src=x&gt;" in page


@pytest.mark.parametrize("k", [1, 30])
def test_one_cluster_or_many(customers, k):
    page = own_part(analyse(customers.table, Recipe(("Income",)), Choices(k=k, search=False)))
    assert page.count("<article>") == k


def test_a_saved_model_with_empty_clusters(customers):
    new = read_table(b"age,Income,Spending score,Visits per month\n30,,50,5\n", "new.csv")
    assert own_part(apply_model(model_of(customers), new)).count("No row is nearest") == 4

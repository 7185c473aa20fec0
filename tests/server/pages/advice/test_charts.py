import re

from hypothesis import given
from hypothesis import strategies as st

from resleeve.server.pages.advice import charts

weights = st.dictionaries(
    st.integers(0, 12) | st.integers(0, 3000), st.floats(1e-9, 1), min_size=1, max_size=30
)
chances = weights.map(lambda found: {value: found[value] / sum(found.values()) for value in sorted(found)})


def assert_in_view(chart):
    assert chart.paths
    for _, path in chart.paths:
        assert all(0 <= float(number) <= charts.WIDTH for number in re.findall(r"-?[\d.]+", path)), path
    assert all(0 <= label.x <= charts.WIDTH and 0 <= label.y <= charts.HEIGHT for label in chart.labels)


@given(st.lists(chances, min_size=1, max_size=4))
def test_any_distribution_stays_inside_its_chart(series):
    for chart in (charts.bars(series[0]), charts.history(series, 12), charts.recovery(series)):
        assert_in_view(chart)


@given(st.lists(st.integers(0, 10**7), min_size=2, unique=True), st.integers(-9, 9), st.integers(0, 10**7))
def test_any_prices_stay_inside_their_chart(prices, lowest, budget):
    points = [(price, lowest + index) for index, price in enumerate(sorted(prices))]
    assert_in_view(charts.frontier(points, points[0], budget))


def test_a_bar_is_as_high_as_its_chance():
    chart = charts.bars({0: 0.75, 1: 0.25})
    tops = [float(top) for top in re.findall(r"V([\d.]+)", dict(chart.paths)["bar"])]
    assert charts.BOTTOM - tops[0] == 3 * (charts.BOTTOM - tops[1])

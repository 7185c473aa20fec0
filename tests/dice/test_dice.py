import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.dice import Given, Ones, Pool, Rolled, Sum
from resleeve.dice.expression import parse

WHY = msg("dice.free")


@pytest.mark.parametrize(("count", "minimum"), [(1, 2), (3, 5), (4, 6), (2, 7), (3, 14), (6, 12)])
def test_a_pools_outcomes_agree_with_icepool(count, minimum):
    def successes(total):
        return 1 + len(range(11, total + 1, 6)) if total >= minimum else 0

    expected = count @ icepool.d6.explode(depth=20).map(successes)
    pool = Pool(count, minimum)
    for faces, chance in pool.outcomes():
        assert chance == pytest.approx(float(expected.probability(pool.successes(faces))), abs=1e-13)
    assert 1 - sum(chance for _, chance in pool.outcomes()) < 1e-12
    assert pool.chance == pytest.approx(1 - float(expected.probability(0)))


def test_plain_dice_have_their_textbook_chances():
    assert {sum(faces): chance for faces, chance in Sum(3).outcomes()}[10] == pytest.approx(27 / 216)
    assert [chance for _, chance in Ones(2).outcomes()] == pytest.approx([25 / 36, 10 / 36, 1 / 36])


def test_a_six_explodes_and_a_seed_repeats():
    faces = Rolled(1).roll(Pool(600, 5), WHY)
    assert faces == Rolled(1).roll(Pool(600, 5), WHY)
    assert max(faces) > 12
    assert all(face % 6 for face in faces)


@pytest.mark.parametrize(
    ("faces", "throw", "reason"),
    [
        ([12], Pool(1, 5), "cannot come to 12"),
        ([7, 1, 1], Sum(3), "cannot show 7"),
        ([0], Ones(1), "cannot show 0"),
        ([1], Sum(3), "2 more dice are needed"),
        ([1, 2], Sum(1), "2 dice were given, but 1 is needed"),
        ([], Sum(1001), "the limit is 1,000"),
    ],
)
def test_dice_from_the_table_must_fit(faces, throw, reason):
    dice = Given(faces)
    with pytest.raises(Refused, match=reason):
        dice.roll(throw, WHY)
        dice.finish()


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6+2", [1, 2, 3], 8),
        (" 2W6 − 1", [6, 6], 11),
        ("1d-1", [4], 3),
        ("d20-d4", [17, 2], 15),
        ("2d6!", [9, 2], 11),
    ],
)
def test_expressions(text, faces, total):
    assert parse(text).roll(Given(faces)) == (total, tuple(faces))


@pytest.mark.parametrize("text", ["", "7", "0d6", "d1", "2d8!", "3d6 2", "3d6+", "9999d6", "٣d6"])
def test_unreadable_expressions(text):
    with pytest.raises(InputError):
        parse(text)


@given(st.text("0123456789dDwW+-−! x", max_size=12) | st.text())
def test_any_text_is_a_roll_or_a_clear_error(text):
    try:
        expression = parse(text)
    except InputError as error:
        assert str(error)
    else:
        assert len(expression.roll(Rolled(0))[1]) == sum(throw.count for _, throw in expression.throws)

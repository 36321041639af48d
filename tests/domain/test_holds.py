import pytest

from gpucards.domain.holds import Hold, dispute, kind_of, rival_answers


@pytest.mark.parametrize(
    ("stored", "kind"),
    [
        ("The question depends on a picture that the file does not contain.", Hold.LACKS_PICTURE),
        ("It depends on a picture that the file does not contain.", Hold.LACKS_PICTURE),
        ("You have added its picture. Check the answer against it.", Hold.HAS_NEW_PICTURE),
        ("a.txt gives “a picture” and “b”; your card had “c”.", Hold.DISPUTED),
        ("Check the picture in the manual.", Hold.OTHER),
    ],
)
def test_the_sentences_of_released_collections_keep_their_kind(stored, kind):
    assert kind_of(stored) is kind


def test_a_dispute_gives_back_the_answers_that_it_quotes():
    assert rival_answers(dispute("a.txt", ["six"], ["seven"])) == ("six", "seven")
    assert rival_answers(dispute("a.txt", ["x" * 400], ["seven"])) == ()
    assert rival_answers("The text gives no answer.") == ()

from fractions import Fraction

from tests.gurps.security.by_hand import calc, odds, success, victory


def test_body_language_takes_range_and_height_like_observation():
    result = calc("spot-trouble", observation=18, yards=7, above=True, sign="gesture")
    assert result.odds["spotted"] == success(18 - 3 - 2)
    assert result.working[0].text.startswith("Body Language 18")


def test_danger_sense_gives_detail_on_three_or_four_only():
    assert odds("danger-sense", perception=16) == {
        "detailed": Fraction(4, 216),
        "warned": Fraction(208, 216),
        "unaware": Fraction(4, 216),
    }


def test_the_tackle():
    assert odds("tackle", skill=12) == {
        "covered": Fraction(160, 216),
        "in_the_open": Fraction(52, 216),
        "you_fall": Fraction(4, 216),
    }


def test_telling_the_client_to_get_down():
    assert odds("get-down", skill=10) == {
        "listens": Fraction(108, 216),
        "hesitates": Fraction(104, 216),
        "rash": Fraction(4, 216),
    }
    assert odds("get-down", skill=3, tough_client=True) == {"listens": 1}


def test_both_sides_of_a_shootout_use_got_you_covered():
    result = odds("bodyguard-tactics", skill=14, untrained=1, rival=15, rival_untrained=4)
    assert result["yours_by_5"] == victory(13, 11, 5)
    assert result["yours"] == victory(13, 11) - victory(13, 11, 5)
    assert result["theirs_by_5"] == victory(11, 13, 5)

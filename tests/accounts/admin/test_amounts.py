import pytest
from django.core.exceptions import ValidationError

from accounts.admin.amounts import AmountField


@pytest.mark.parametrize(
    "typed",
    [5000, " 5000 ", "５，０００", "5 000", "5\u202f000", "5'000", "+5,000.00", "5千", "0.5万"],
)
def test_an_amount_is_read_as_people_type_it(typed):
    assert AmountField().clean(typed) == 5000


@pytest.mark.parametrize(
    ("typed", "value"), [(0, 0), ("\u22121,234,567", -1234567), ("－2万", -20000)]
)
def test_other_amounts(typed, value):
    assert AmountField().clean(typed) == value


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "dotted") for typed in ("5.000", "５．０００", "5。000", "-5.000", "1.000.000")),
        *((typed, "invalid") for typed in ("5,00", "5,0000", "0,500", "5.5", "5.0000", "1万5")),
        *((typed, "invalid") for typed in ("5,000.000", "5.000,00", "5.000万", "5e3", "5 0", "5.")),
    ],
)
def test_a_doubtful_amount_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValidationError) as refusal:
        AmountField().clean(typed)
    assert refusal.value.code == cause

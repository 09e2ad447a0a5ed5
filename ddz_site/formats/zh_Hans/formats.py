# Django gives Chinese no separator at all. Only figures that ask for grouping get these.
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3

MONTH_DAY_FORMAT = "n月j日"  # Django's has a leading zero, which nobody writes

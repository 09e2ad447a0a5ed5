# Django gives Chinese no separator at all. Only figures that ask for grouping get these.
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3

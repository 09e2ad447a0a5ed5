from django import template

register = template.Library()


@register.filter
def percent(permille: int) -> str:
    return f"{permille / 10:.1f}%"

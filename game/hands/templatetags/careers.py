from django import template

register = template.Library()


@register.filter
def percent(permille: int) -> str:
    return f"{permille / 10:.1f}%"


@register.filter
def signed(number: float, places: int = 0) -> str:
    text = f"{number:+.{places}f}"
    return text.replace("-", "−") if float(text) else text[1:]

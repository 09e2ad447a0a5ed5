from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Gives a plain `{{ form }}` the site's look."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"

"""Labels stand above their fields, so no form has colons: Django's own forms included."""

from django.forms import BaseForm, BoundField, Field
from django.forms.renderers import DjangoTemplates


class _BareLabel(BoundField):
    def __init__(self, form: BaseForm, field: Field, name: str) -> None:
        super().__init__(form, field, name)
        form.label_suffix = ""


class FormRenderer(DjangoTemplates):
    bound_field_class = _BareLabel

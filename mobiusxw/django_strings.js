// Never loaded. As django_strings.py, for the scripts of Django's admin.
/* global gettext */

gettext("(click to clear)");
gettext("Choose all %s");
gettext("Choose selected %s");
gettext('Choose %s by selecting them and then select the "Choose" arrow button.');
gettext("Remove all %s");
gettext("Remove selected %s");
gettext('Remove %s by selecting them and then select the "Remove" arrow button.');

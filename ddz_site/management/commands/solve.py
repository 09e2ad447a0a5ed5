from ddz_site.management.standalone import StandaloneCommand


class Command(StandaloneCommand):
    pass

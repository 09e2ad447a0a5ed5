import sys

from ddz_site import cli


def run_command(name, *arguments):
    """Runs a command that needs no site, in this process. It exits only if the command fails."""
    if exit_code := cli.run_standalone(name, list(arguments)):
        sys.exit(exit_code)

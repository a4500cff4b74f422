"""`parlour serve`: the games in a browser."""

import threading
import webbrowser

import click

from parlour.cli.declared import flag
from parlour.core.options import NumberOption

DEFAULT_PORT = 8765


@click.command()
@flag(NumberOption("port", "The port, or 0 for any free one.", DEFAULT_PORT, 0, 65535))
@click.option(
    "--host",
    metavar="H",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets guests join.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def serve(port: int, host: str, no_browser: bool) -> None:
    """Play in your browser."""
    from parlour.web.server import Server, prepare_process

    server = Server(host, port)
    click.echo(f"Parlour is at {server.owner_address}")
    click.echo("That address opens your saved games, so keep it to yourself.")
    if server.server_state.address:
        click.echo(
            f"Guests can play at {server.server_state.address} and see only their own games."
        )
    click.echo("Press Ctrl+C to stop.")
    if not no_browser:  # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[server.owner_address], daemon=True).start()
    prepare_process()
    server.run()

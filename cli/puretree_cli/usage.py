"""How every command lays out its help, and answers an option that it does not have."""

from typing import Any

from typer.core import TyperArgument, TyperCommand

from puretree_cli.arguments import no_such_option


class Command(TyperCommand):
    """Shows each argument just as its metavar spells it.

    Typer would add brackets and dots that say nothing true of the command, and a Python type.
    Its context and formatter are `Any` here, since their classes move between its versions.
    """

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(str(each.metavar) for each in self._arguments()), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = self._arguments()
        options = [each for each in self.get_params(ctx) if each not in arguments]
        sections = {
            "Arguments": [(a.metavar, a.help or "") for a in arguments if not a.hidden],
            "Options": [record for each in options if (record := each.get_help_record(ctx))],
        }
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            if type(error).__name__ == "NoSuchOption":  # which Typer does not export
                raise no_such_option(vars(error)["option_name"], ctx) from None
            raise

    def _arguments(self) -> list[TyperArgument]:
        return [each for each in self.params if isinstance(each, TyperArgument)]

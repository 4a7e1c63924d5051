/* The one place that lists the commands, and the way into them. */
#include "base/unicode.h"
#include "cli/cli.h"
#include "os/files.h"
#include "os/terminal.h"

extern const struct command check_command, refs_command, deps_command, why_command, unused_command,
    graph_command, mv_command, fix_command, init_command, hook_command, index_command,
    explain_command, lsp_command, completion_command;

const struct command *const commands[] = {
    &check_command, &refs_command,    &deps_command, &why_command,        &unused_command,
    &graph_command, &mv_command,      &fix_command,  &init_command,       &hook_command,
    &index_command, &explain_command, &lsp_command,  &completion_command, NULL,
};

PRINTF_LIKE(2, 0) static void say_failure(struct str help, const char *format, va_list arguments)
{
    struct arena arena = {0};
    struct buffer out = {0};

    buffer_add(&out, STR("assetlint: "));
    text_add_printable(&out, str_vformat(&arena, format, arguments));
    if (help.len) {
        buffer_add(&out, STR("\n  help: "));
        text_add_printable(&out, help);
    }
    buffer_add_char(&out, '\n');
    os_say(buffer_finish(&out, &arena));
    arena_free(&arena);
}

enum status cli_fail(struct str help, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say_failure(help, format, arguments);
    va_end(arguments);
    return STATUS_FAILED;
}

bool cli_refuse(struct str help, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    say_failure(help, format, arguments);
    va_end(arguments);
    return false;
}

enum status cli_fail_run(const struct run *run)
{
    return cli_fail(run->failure.help, "%.*s", STR_ARG(run->failure.message));
}

static const struct command *command_named(const char *name)
{
    const struct command *const *command = commands;

    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static enum status run_command(struct cli *cli)
{
    cli->progress = cli->command->runs_for_good ? NULL : progress_start();
    enum status status = cli->command->run(cli);
    progress_end(cli->progress);
    return status;
}

static enum status dispatch(struct cli *cli, int count, char **arguments)
{
    const struct command *named = count > 0 ? command_named(arguments[0]) : NULL;
    int skipped = named != NULL;

    cli->command = named ? named : commands[0];
    if (!cli_parse(cli, count - skipped, arguments + skipped))
        return STATUS_FAILED;
    if (cli_has(cli, "help"))
        cli_write_help(cli);
    else if (cli_has(cli, "version"))
        buffer_add(&cli->out, STR(PACKAGE_STRING "\n"));
    else
        return run_command(cli);
    return STATUS_PASSED;
}

enum status cli_main(int count, char **arguments)
{
    struct cli cli = {0};
    enum status status = dispatch(&cli, count, arguments);
    int error = os_write(OS_STDOUT, buffer_str(&cli.out));

    if (error)
        status = cli_fail(STR(""), "cannot write the output: %s", os_error_text(error));
    buffer_free(&cli.out);
    arena_free(&cli.arena);
    return status;
}

#include "os/process.h"

#include <stdlib.h>

#include "base/path.h"
#include "os/paths.h"
#include "os/terminal.h"
#include "os/windows/drain.h"
#include "os/windows/handles.h"

enum {
    STREAM_COUNT = 3,
    PIPE_BYTES = 64 << 10
};

struct os_child {
    HANDLE process, input;
    struct drain *output, *errors;
};

/* The names of variables have no case here, so they are given in capitals. */
str_list os_variables(struct arena *arena)
{
    wchar_t *block = must_have(GetEnvironmentStringsW());
    str_list variables = {0};

    for (const wchar_t *variable = block; *variable; variable += wcslen(variable) + 1) {
        size_t length = wcslen(variable);
        wchar_t *units = arena_copy(arena, variable, length, sizeof *variable);

        for (size_t i = 0; i < length && units[i] != L'='; i++)
            units[i] = (wchar_t)towupper(units[i]);
        LIST_ADD(arena, &variables, from_wide(arena, units, length));
    }
    FreeEnvironmentStringsW(block);
    return variables;
}

struct str os_program_path(struct arena *arena)
{
    wchar_t units[LONGEST_WIDE_PATH];
    DWORD length = GetModuleFileNameW(NULL, units, LONGEST_WIDE_PATH);
    struct str path;

    return os_real_path(arena, from_wide(arena, units, length).ptr, &path) ? STR("") : path;
}

struct str os_search_path(struct arena *arena)
{
    struct buffer kept = {0};

    for (struct str rest = os_environment("PATH"); rest.len;) {
        struct str folder = str_split(&rest, ';');

        if (str_take_prefix(&folder, STR("\"")))
            str_take_suffix(&folder, STR("\""));
        if (str_starts(folder, STR("\\\\")) ||
            (str_at(folder, 1) == ':' && is_one_of(str_at(folder, 2), "\\/")))
            buffer_format(&kept, "%s%.*s", kept.len ? ";" : "", STR_ARG(folder));
    }
    return kept.len ? buffer_finish(&kept, arena) : STR("NUL");
}

/* Left to itself, Windows would look in the working folder first, that is, among the content. */
static struct str find_program(struct arena *arena, const char *name)
{
    for (struct str folders = os_search_path(arena); folders.len;) {
        struct str folder = os_own_path(arena, str_split(&folders, ';'));
        struct str path = path_join(arena, folder, str_format(arena, "%s.exe", name));

        if (os_kind_of(path.ptr) == OS_FILE)
            return os_native_path(arena, path);
    }
    return STR("");
}

/* A program's runtime takes a backslash for an escape only before a quote. */
static void add_argument(struct buffer *line, const char *argument)
{
    size_t backslashes = 0;

    buffer_add(line, line->len ? STR(" \"") : STR("\""));
    for (; *argument; argument++) {
        if (*argument == '"')
            buffer_repeat(line, '\\', backslashes + 1);
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
        buffer_add_char(line, *argument);
    }
    buffer_repeat(line, '\\', backslashes);
    buffer_add_char(line, '"');
}

static wchar_t *command_line(struct arena *arena, const char *const *arguments)
{
    struct buffer line = {0};

    for (; *arguments; arguments++)
        add_argument(&line, *arguments);
    return to_wide(arena, buffer_finish(&line, arena)).units;
}

static wchar_t *environment_block(struct arena *arena, const char *const *environment)
{
    struct buffer block = {0};

    for (; *environment; environment++)
        buffer_add(&block, (struct str){*environment, strlen(*environment) + 1});
    return to_wide(arena, buffer_finish(&block, arena)).units;
}

/*
 * Windows denies a second console to a process that has one. Asking for the console's window would
 * miss the hidden one that an editor gives us, and each child would then pay for a new console.
 */
static bool has_console(void)
{
    return !AttachConsole(GetCurrentProcessId()) && GetLastError() == ERROR_ACCESS_DENIED;
}

/* The child inherits these three handles alone, and none that another thread has just made. */
static int launch(struct arena *arena, HANDLE *theirs, const char *const *arguments,
                  const char *const *environment, HANDLE *process)
{
    struct str program = find_program(arena, arguments[0]);
    PROCESS_INFORMATION started;
    SIZE_T size = 0;

    if (!program.len)
        return ERROR_FILE_NOT_FOUND;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {
        .StartupInfo = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = theirs[OS_STDIN],
                        .hStdOutput = theirs[OS_STDOUT],
                        .hStdError = theirs[OS_STDERR]},
        .lpAttributeList = (void *)ARENA_ARRAY(arena, uint64_t, size),
    };
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size))
        return (int)GetLastError();
    /* A child shares our console. Where we have none, it must not open a window for its own. */
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT |
                  (has_console() ? 0 : CREATE_NO_WINDOW);
    bool has_started =
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  (void *)theirs, STREAM_COUNT * sizeof *theirs, NULL, NULL) &&
        CreateProcessW(to_wide_path(arena, program).units, command_line(arena, arguments), NULL,
                       NULL, TRUE, flags, environment_block(arena, environment), NULL,
                       &start.StartupInfo, &started);
    int error = error_unless(has_started);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (has_started) {
        CloseHandle(started.hThread);
        *process = started.hProcess;
    }
    return error;
}

static int open_pipe(enum os_stream stream, HANDLE *ours, HANDLE *theirs)
{
    bool is_input = stream == OS_STDIN;

    return error_unless(
        CreatePipe(is_input ? theirs : ours, is_input ? ours : theirs, NULL, PIPE_BYTES) &&
        SetHandleInformation(*theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
}

static void close_streams(HANDLE *ends)
{
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if (ends[stream])
            CloseHandle(ends[stream]);
}

int os_spawn(const char *const *arguments, const char *const *environment, struct os_child **child)
{
    HANDLE ours[STREAM_COUNT] = {0};
    HANDLE theirs[STREAM_COUNT] = {0};
    HANDLE process = NULL;
    struct arena scratch = {0};
    int error = 0;

    for (enum os_stream stream = OS_STDIN; stream <= OS_STDERR && !error; stream++)
        error = open_pipe(stream, &ours[stream], &theirs[stream]);
    if (!error)
        error = launch(&scratch, theirs, arguments, environment, &process);
    arena_free(&scratch);
    close_streams(theirs);
    *child = NULL;
    if (error) {
        close_streams(ours);
        return error;
    }
    *child = must_have(malloc(sizeof **child));
    **child = (struct os_child){process, ours[OS_STDIN], drain_start(ours[OS_STDOUT]),
                                drain_start(ours[OS_STDERR])};
    return 0;
}

bool os_child_talk(struct os_child *child, struct str input, struct buffer *output, size_t wanted)
{
    /* A child that has died shows as the end of its output. */
    write_all(child->input, input);
    while (output->len < wanted && drain_take(child->output, INFINITE, output))
        continue;
    return output->len >= wanted;
}

int os_child_finish(struct os_child *child, struct str input, struct buffer *output,
                    struct buffer *errors)
{
    DWORD status = 1;

    write_all(child->input, input);
    CloseHandle(child->input);
    drain_finish(child->output, output);
    drain_finish(child->errors, errors);
    WaitForSingleObject(child->process, INFINITE);
    GetExitCodeProcess(child->process, &status);
    CloseHandle(child->process);
    free(child);
    return (int)status;
}

#include "engines/godot/classes.h"

enum {
    USUAL_NAME_LENGTH = 16
};

static const unsigned char table_of_3[] = {
#include "src/engines/godot/classes-3.inc"
};

static const unsigned char table_of_4[] = {
#include "src/engines/godot/classes-4.inc"
};

static struct str table_for(const struct godot_settings *settings)
{
    return settings->major < 4 ? (struct str){(const char *)table_of_3, sizeof table_of_3}
                               : (struct str){(const char *)table_of_4, sizeof table_of_4};
}

static int compare_with_row(struct str name, struct str row)
{
    for (size_t i = 0;; i++) {
        int wanted = (unsigned char)to_lower(str_at(name, i));
        int found = is_blank(str_at(row, i)) ? 0 : to_lower(str_at(row, i));

        if (wanted != found || !found)
            return wanted - found;
    }
}

/* The rows are sorted, so a search by halves needs no index and can run on any thread. */
struct engine_class engine_class_named(const struct godot_settings *settings, struct str name)
{
    struct str rows = table_for(settings);

    str_split(&rows, '\n');
    while (rows.len) {
        size_t start = str_find_char(str_slice(rows, 0, rows.len - 1), rows.len / 2, '\n');

        start = start == NOT_FOUND ? 0 : start + 1;
        struct str after = str_skip(rows, start);
        struct str row = str_trim(str_split(&after, '\n'));
        int order = compare_with_row(name, row);
        if (!order) {
            struct engine_class found = {str_split(&row, '\t')};

            found.base = str_split(&row, '\t');
            found.argument_counts = str_split(&row, '\t');
            found.signals = str_split(&row, '\t');
            found.methods = str_split(&row, '\t');
            return found;
        }
        rows = order < 0 ? str_slice(rows, 0, start) : after;
    }
    return (struct engine_class){0};
}

bool engine_class_is(const struct godot_settings *settings, struct str name, struct str base)
{
    while (name.len && !str_eq(name, base))
        name = engine_class_named(settings, name).base;
    return name.len;
}

bool engine_class_has(const struct godot_settings *settings, struct str name, struct str member,
                      bool is_signal)
{
    while (name.len) {
        struct engine_class found = engine_class_named(settings, name);

        for (struct str rest = is_signal ? found.signals : found.methods; rest.len;)
            if (str_eq(str_split(&rest, ' '), member))
                return true;
        name = found.base;
    }
    return false;
}

int engine_signal_arguments(const struct godot_settings *settings, struct str name,
                            struct str signal)
{
    while (name.len) {
        struct engine_class found = engine_class_named(settings, name);

        for (size_t i = 0; found.signals.len; i++)
            if (str_eq(str_split(&found.signals, ' '), signal))
                return str_at(found.argument_counts, i) - '0';
        name = found.base;
    }
    return -1;
}

void engine_index_names(struct arena *arena, const struct godot_settings *settings,
                        struct index *names)
{
    struct str table = table_for(settings);

    index_reserve(arena, names, table.len / USUAL_NAME_LENGTH);
    /* Every object has these two, which the engine's dump leaves out. */
    index_add(arena, names, str_hash(STR("free"), 0));
    index_add(arena, names, str_hash(STR("script"), 0));
    for (size_t start = 0, end = 0; end < table.len; start = ++end) {
        while (str_at(table, end) > ' ')
            end++;
        index_add(arena, names, str_hash(str_slice(table, start, end), 0));
    }
}

/* The first line starts with "# MAJOR.MINOR". */
bool engine_classes_are_current(const struct godot_settings *settings)
{
    struct str line = table_for(settings);
    int64_t minor;

    str_split(&line, '.');
    return str_to_int(str_split(&line, ' '), &minor) && settings->minor <= minor;
}

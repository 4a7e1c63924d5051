/* The statements of Wavefront's OBJ and MTL formats that name a file. */
#include "base/unicode.h"
#include "syntax/named_files.h"

static struct str take_word(struct str *rest)
{
    size_t length = 0;

    while (length < rest->len && !is_blank(rest->ptr[length]))
        length++;
    struct str word = str_slice(*rest, 0, length);
    *rest = str_trim_start(str_skip(*rest, length));
    return word;
}

static bool is_number(struct str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (!is_digit(word.ptr[i]) && !is_one_of(word.ptr[i], "+-.eE"))
            return false;
    return word.len;
}

/*
 * Options stand before a texture's name. Each has one argument, and some have up to three numbers.
 */
static struct str without_options(struct str arguments)
{
    for (;;) {
        struct str rest = arguments;

        if (!str_among(take_word(&rest), "-blendu -blendv -bm -boost -cc -clamp -imfchan -mm -o -s "
                                         "-t -texres -type -colorspace"))
            return arguments;
        do {
            take_word(&rest);
            arguments = rest;
        } while (is_number(take_word(&(struct str){rest.ptr, rest.len})));
    }
}

static bool names_texture(struct str keyword)
{
    if (str_eq_nocase(str_slice(keyword, 0, STR("map_").len), STR("map_")))
        return !str_is(keyword, "map_aat"); /* that one only switches anti-aliasing */
    return str_among(keyword, "bump Bump disp decal refl norm");
}

/* The format parts several libraries with spaces, but exporters also write spaces inside a name. */
static struct str take_library(struct str *rest)
{
    struct str whole = *rest;
    struct str word;

    do
        word = take_word(rest);
    while (rest->len && !str_eq_nocase(str_skip(word, word.len - STR(".mtl").len), STR(".mtl")));
    return str_trim(str_slice(whole, 0, whole.len - rest->len));
}

static void add_name(struct arena *arena, struct named_files *found, struct str text,
                     struct named_file name)
{
    /* Blender writes a dot for an image that has no file. */
    if (!name.text.len || str_is(name.text, "."))
        return;
    size_t start = (size_t)(name.text.ptr - text.ptr);
    name.span = span_of(start, start + name.text.len);
    if (name.text.len > 2 && name.text.ptr[0] == '"' && str_ends(name.text, STR("\"")))
        name.text = str_slice(name.text, 1, name.text.len - 1);
    if (found->names.count < MOST_VALUES)
        LIST_ADD(arena, &found->names, name);
    else if (!found->fault.is_limit)
        found->fault = too_many_values(arena);
}

struct named_files wavefront_names(struct arena *arena, struct str text)
{
    struct named_files found = {.quoting = QUOTING_NONE};
    char line_end = str_find_char(text, 0, '\n') == NOT_FOUND ? '\r' : '\n';
    struct str rest = text;

    str_take_prefix(&rest, UTF8_BOM);
    while (rest.len) {
        struct str line = str_split(&rest, line_end);

        /* Nearly every line of a model is a vertex or a face. */
        if (str_at(line, 0) == 'v' || str_at(line, 0) == 'f')
            continue;
        line = str_trim(line);
        struct str keyword = take_word(&line);
        line = str_trim(str_slice(line, 0, str_find(line, 0, STR(" # "))));
        if (names_texture(keyword))
            add_name(arena, &found, text,
                     (struct named_file){NAMED_TEXTURE, without_options(line), .keyword = keyword});
        while (str_is(keyword, "mtllib") && line.len)
            add_name(arena, &found, text,
                     (struct named_file){NAMED_MATERIALS, take_library(&line)});
    }
    return found;
}

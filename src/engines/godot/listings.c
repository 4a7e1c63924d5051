/*
 * Code that lists a folder and picks the files by their extension. In an exported game the folder
 * holds "a.png.import" and "b.tres.remap" in their place, so the code finds nothing.
 */
#include "base/path.h"
#include "engines/godot/presets.h"
#include "engines/godot/resolve.h"

#define LISTING_CALLS "get_next get_files get_files_at"

void godot_index_listings(struct word_sieve *sieve)
{
    sieve_add_all(sieve, LISTING_CALLS);
}

/* The string in `ends_with(".tres")` or `get_extension() == "tres"`, without a dot; else empty. */
static struct str extension_in(const struct token *first, const struct token *string)
{
    struct str text = string->text;

    if (string - first < 5)
        return STR("");
    if (token_is(string - 2, "ends_with") && token_is(string - 1, "("))
        str_take_prefix(&text, STR("."));
    else if (!token_is(string - 5, "get_extension") || !token_is(string - 1, "="))
        return STR("");
    return str_is_word(text) ? text : STR("");
}

/* `not name.ends_with(".import")`, or `if name.ends_with(".import"): continue`. */
static bool skips_sidecars(const struct token *first, const struct token *string)
{
    if (string - first < 5 || !str_is(extension_in(first, string), "import") ||
        !token_is(string - 2, "ends_with"))
        return false;
    bool is_negated = token_is(string - 5, "!") || token_is(string - 5, "not");
    bool continues = token_is(string + 2, ":") && token_is(string + 3, "continue");
    return is_negated != continues;
}

/* Code that knows of the matter takes those endings off, or has the resource loader list. */
static bool minds_exports(const struct token *first, const struct token *token)
{
    if (token->type == TOKEN_STRING)
        return str_ends(token->text, STR("remap")) || str_ends(token->text, STR("gdc")) ||
               (str_ends(token->text, STR("import")) && !skips_sidecars(first, token));
    return token_is(token, "list_directory");
}

void godot_read_listings(struct reader *r, struct script_code script)
{
    const struct token *first = script.code.tokens;
    bool lists = false;

    for (size_t i = 0; i < script.cue_count && !lists; i++) {
        const struct token *word = script.cues[i].token;

        lists = word->type == TOKEN_WORD && str_starts(word->text, STR("get_")) &&
                str_among(word->text, LISTING_CALLS);
    }
    for (size_t i = 0; lists && i < script.code.count; i++)
        lists = !minds_exports(first, first + i);
    for (size_t i = 0; lists && i < script.code.count; i++) {
        struct str extension =
            first[i].type == TOKEN_STRING ? extension_in(first, first + i) : STR("");

        if (first[i].type == TOKEN_STRING && str_starts(first[i].text, STR("user://")))
            godot_facts(r)->may_list_user_files = true;
        if (!extension.len)
            continue;
        LIST_ADD(r->keep, &godot_facts(r)->picked_extensions,
                 (struct literal){str_is(extension, "import")
                                      ? STR("")
                                      : str_concat(r->keep, STR("."), extension),
                                  first[i].span});
    }
}

/* The ending that the pack adds to the file's name; null if it adds none. */
static const char *ending_in_pack(const struct view *view, const struct export_preset *preset,
                                  const struct file *file)
{
    const struct godot_settings *settings = view->settings;

    if (godot_is_replaced_by_import(view, file))
        return ".import";
    if (preset->compiles_scripts && path_has_extension(file->entry->name, ".gd"))
        return ".remap";
    return settings->major >= 4 && !settings->exports_text &&
                   path_has_extension(file->entry->name, ".tres .tscn")
               ? ".remap"
               : NULL;
}

static const struct file *find_renamed_file(const struct view *view,
                                            const struct export_preset *preset,
                                            const struct entry *folder, struct str extension)
{
    const struct listing *listing = tree_list(view->graph->tree, folder);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++) {
        const struct file *file =
            str_ends(e->name, extension) ? graph_find_file(view->graph, e) : NULL;

        if (file && file->is_content && !file->scheme &&
            (extension.len ? ending_in_pack(view, preset, file) != NULL
                           : godot_is_replaced_by_import(view, file)))
            return file;
    }
    return NULL;
}

static void report(const struct view *view, const struct link *folder, struct literal extension,
                   const struct file *file, const char *ending)
{
    struct finding finding = {
        .rule = RULE_NOT_LOADED,
        .severity = SEVERITY_WARNING,
        .path = folder->from->entry->path,
        .span = extension.span,
        .target = extension.text,
        .message = str_format(view->arena,
                              "an exported game lists '%s' as '%s%s', so this test finds no file "
                              "there",
                              file->entry->name.ptr, file->entry->name.ptr, ending),
        .help = str_format(view->arena, "call trim_suffix(\"%s\") on each name first", ending),
    };

    finding_relate(view->arena, &finding,
                   (struct related){finding.path, folder->reference->span, STR("the folder")});
    view_report(view, &finding);
}

/* The folder often reaches the call through a variable or a parameter. */
static bool may_be_listed(const struct view *view, const struct link *link)
{
    return link->reference && link->to && tree_is_folder(view->graph->tree, link->to->entry) &&
           (link->site->tag == USE_LISTED ||
            !godot_facts_of(view, link->from)->may_list_user_files);
}

bool godot_check_listings(const struct view *view, const struct export_preset *preset,
                          const struct file *script)
{
    enum {
        MOST_EXTENSIONS = 16
    };
    const struct godot_facts *facts = godot_facts_of(view, script);

    if (!facts->picked_extensions.count || facts->abilities & ASKS_ABOUT_BUILD)
        return false;
    for (const struct link *link = script->links; link; link = next_link(link)) {
        if (!may_be_listed(view, link))
            continue;
        for (size_t i = 0; i < facts->picked_extensions.count && i < MOST_EXTENSIONS; i++) {
            struct literal extension = facts->picked_extensions.items[i];
            const struct file *file =
                find_renamed_file(view, preset, link->to->entry, extension.text);

            if (file) {
                report(view, link, extension, file, ending_in_pack(view, preset, file));
                return true;
            }
        }
    }
    return false;
}

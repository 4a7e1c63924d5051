#include "tree/gitignore.h"

#include "base/path.h"
#include "base/unicode.h"
#include "syntax/glob.h"
#include "tree/content.h"

static const glob_list *globs_of(struct gitignore *rules, struct str folder)
{
    glob_list *globs = map_get(&rules->by_folder, folder);

    if (globs)
        return globs;
    globs = ARENA_NEW(rules->arena, glob_list);
    *map_place(rules->arena, &rules->by_folder, str_copy(rules->arena, folder)) = globs;
    struct str text =
        content_text(rules->arena, rules->tree,
                     tree_child(rules->tree, tree_find(rules->tree, folder), STR(".gitignore")));
    str_take_prefix(&text, UTF8_BOM);
    while (text.len) {
        struct str line = str_split(&text, '\n');
        struct glob glob;

        str_take_suffix(&line, STR("\r"));
        while (!str_ends(line, STR("\\ ")) && str_take_suffix(&line, STR(" ")))
            continue;
        if (!str_starts(line, STR("#")) && !glob_compile(line, &glob))
            globs_add(rules->arena, globs, glob);
    }
    return globs;
}

/* The nearest file that has a matching line decides, by its last such line. */
static bool excludes_itself(struct gitignore *rules, struct str path, bool is_folder)
{
    for (struct str folder = path; folder.len;) {
        folder = path_folder(folder);
        const struct glob *last =
            globs_find_exactly(globs_of(rules, folder), path_below(path, folder), is_folder);
        if (last)
            return !last->is_negated;
    }
    return false;
}

/* Nothing below an excluded folder can be taken back in. */
static bool excludes_folder(struct gitignore *rules, struct str path)
{
    struct str folder = path;

    if (map_get(&rules->excluded, path))
        return true;
    while (folder.len && !map_get(&rules->kept, folder) && !excludes_itself(rules, folder, true))
        folder = path_folder(folder);
    bool is_excluded = folder.len && !map_get(&rules->kept, folder);
    if (folder.len < path.len || is_excluded)
        map_add(rules->arena, is_excluded ? &rules->excluded : &rules->kept,
                str_copy(rules->arena, path));
    return is_excluded;
}

bool gitignore_excludes(struct gitignore *rules, struct str path, bool is_folder)
{
    return path.len && !path_escapes(path) &&
           (excludes_folder(rules, path_folder(path)) || excludes_itself(rules, path, is_folder));
}

/*
 * The editor compiles all scripts against UnityEditor, and a build does not. So a script of the
 * game that names a part of it works for the whole team, and stops the next build.
 */
#include "engines/unity/script.h"

/* Those that games use, and whose names are too odd for a variable, a property or an enum. */
#define EDITOR_CLASSES                                                                      \
    "AssetDatabase AssetImporter AssetPostprocessor BuildPipeline CustomEditor "            \
    "CustomPropertyDrawer EditorApplication EditorBuildSettings EditorGUI EditorGUILayout " \
    "EditorGUIUtility EditorPrefs EditorSceneManager EditorStyles EditorUserBuildSettings " \
    "EditorUtility EditorWindow InitializeOnLoad InitializeOnLoadMethod MonoScript "        \
    "PrefabUtility PropertyDrawer SceneAsset SerializedProperty"

/* The engine or a package also declares these below UnityEditor in what goes into a build. */
#define SHARED_NAMESPACES "Analytics Experimental Rendering XR"
#define EXPERIMENTAL_EDITOR_NAMESPACES "AssetImporters GraphView SceneManagement"

static const struct site import = {.missing = SEVERITY_WARNING,
                                   .help = "remove this line, or put it and the code that needs it "
                                           "between '#if UNITY_EDITOR' and '#endif'"};
static const struct site use = {.missing = SEVERITY_WARNING,
                                .help = "put this code between '#if UNITY_EDITOR' and '#endif', or "
                                        "move the script to an Editor folder or assembly"};

/* A project may add classes and namespaces of its own to UnityEditor, or copy one's name. */
static struct resolution resolve(const struct view *view, const struct link *link)
{
    struct key name = link->reference->key;

    if (!unity_is_in_every_build(view, link->from) || graph_lookup(view->graph, name) ||
        graph_lookup(view->graph, (struct key){&unity_classes, .text = name.text}))
        return (struct resolution){LINK_PROVIDED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(view->arena,
                                  "only the editor has '%.*s', so this script does not compile in "
                                  "a build of the game",
                                  STR_ARG(link->reference->written)),
            .cause = STR("UnityEditor"),
            .has_known_cause = true,
        });
}

/* A key is a class of the editor, or the word after "UnityEditor." in a namespace. */
static const struct space editor_names = {
    .noun = "name",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_opaque = true,
    .is_inner = true,
    .resolve = resolve,
};

/* The last tokens that the lexer gave, the latest first. */
struct trail {
    struct token tokens[5];
};

static bool is_below_editor(const struct token *name)
{
    if (name->type != TOKEN_WORD || !token_is(name + 1, "."))
        return false;
    if (token_is(name + 2, "UnityEditor"))
        return !str_among(name->text, SHARED_NAMESPACES);
    return token_is(name + 2, "Experimental") && token_is(name + 4, "UnityEditor") &&
           str_among(name->text, EXPERIMENTAL_EDITOR_NAMESPACES);
}

/* A game may well have something of its own with these names, so what follows them decides. */
static bool starts_editor_call(const struct token *name, const struct token *member)
{
    return (token_is(name, "Handles") &&
            (str_starts(member->text, STR("Draw")) || str_among(member->text, "color Label"))) ||
           (token_is(name, "Undo") && str_starts(member->text, STR("Record"))) ||
           (token_is(name, "SceneView") && str_starts(member->text, STR("last"))) ||
           (token_is(name, "Selection") &&
            str_among(member->text, "activeGameObject activeObject"));
}

/* The token of the editor's name that the latest token completes, or null. */
static const struct token *editor_name_in(const struct trail *trail, bool imports_editor)
{
    const struct token *last = trail->tokens;

    if (is_below_editor(last))
        return last;
    if (!imports_editor)
        return NULL;
    if (token_is(last + 1, ".") && !token_is(last + 3, ".") && starts_editor_call(last + 2, last))
        return last + 2;
    if (token_is(last, "(") && token_is(last + 1, "MenuItem") && token_is(last + 2, "["))
        return last + 1;
    return last->type == TOKEN_WORD && is_capital(last->text.ptr[0]) && !token_is(last + 1, ".") &&
                   str_among(last->text, EDITOR_CLASSES)
               ? last
               : NULL;
}

static void refer(struct reader *r, struct str text, const struct trail *trail,
                  const struct token *name, bool is_import)
{
    const struct token *first = name;

    while (first + 2 < trail->tokens + COUNT_OF(trail->tokens) && token_is(first + 1, "."))
        first += 2;
    struct span span = span_of(first->span.start, name->span.end);
    emit_reference(r, &(struct reference){.site = is_import ? &import : &use,
                                          .key = {&editor_names, .text = name->text},
                                          .span = span,
                                          .written = str_slice(text, span.start, span.end)});
}

/* One use is enough to stop the build, so the editor's own scripts are lexed for a few lines. */
static void refer_to_first_use(struct reader *r, struct str text, const struct csharp_file *file)
{
    struct lexer lexer = lexer_open(r->arena, text, LANGUAGE_CSHARP);
    struct trail trail = {0};
    const struct token *last = trail.tokens;
    bool imports_editor = false;
    bool is_in_import = false;

    lexer.drops_directives = true;
    do {
        memmove(trail.tokens + 1, trail.tokens, sizeof trail - sizeof *last);
        lexer_next(&lexer, trail.tokens);
        imports_editor |= token_is(last, "UnityEditor") && token_is(last + 1, "using");
        is_in_import = token_is(last + 1, "using") ? !token_is(last, "(") && !token_is(last, "var")
                                                   : is_in_import && !token_is(last, ";");
        const struct token *name =
            last->is_conditional ? NULL : editor_name_in(&trail, imports_editor);
        if (name && !unity_may_be_alias(file, name->text)) {
            refer(r, text, &trail, name, is_in_import);
            return;
        }
    } while (last->type != TOKEN_END);
}

void unity_read_editor_api(struct reader *r, struct str text, const struct csharp_file *file)
{
    if (file->is_malformed || !str_contains(text, STR("UnityEditor")))
        return;
    for (size_t i = 0; i < file->name_spaces.count; i++) {
        struct str name = file->name_spaces.items[i];

        if (str_take_prefix(&name, STR("UnityEditor.")))
            emit_definition(
                r, &(struct definition){.key = {&editor_names, .text = str_split(&name, '.')}});
    }
    refer_to_first_use(r, text, file);
}

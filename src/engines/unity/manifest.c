/* The package manager's files. packages.c takes what they say; here they are checked. */
#include "base/path.h"
#include "engines/schema.h"
#include "engines/unity/unity.h"

static const struct shape text = {SHAPE_TEXT};

static void check_versions(const struct visit *visit)
{
    for (size_t i = 0; i < visit->node->count; i++) {
        const struct member *member = &visit->node->members[i];

        schema_descend(visit, &text, member->value,
                       str_copy(visit->walk->reader->arena, member->key->text).ptr);
    }
}

static void refer_to_local(struct reader *r, const struct member *dependency)
{
    static const struct site site = {
        .noun = "package",
        .wrong_case = SEVERITY_WARNING,
        .consequence = "so the editor cannot resolve the packages",
        .help = "a 'file:' path starts at the Packages folder: correct it, or commit the package",
        .is_weak = true,
        .takes_folder = true,
        .backslash_is_case = true,
    };
    const struct unity_settings *settings = r->settings;
    const struct unity_package *package =
        map_get(&settings->packages_by_name, dependency->key->text);
    struct str written = node_string(dependency->value);
    struct spelling spelling = {STR("file:"), path_folder(r->path), .may_climb = true};

    if (!unity_local_path(written).len || (package && package->is_embedded))
        return;
    /* A backslash is at fault only in a path that Windows finds. Any other may leave the tree. */
    struct str path =
        package && package->root ? written : str_replace_char(r->arena, written, '\\', '/');
    emit_reference(r, &(struct reference){
                          .site = &site,
                          .key = path_key(r->arena, &spelling, path),
                          .span = dependency->value->span,
                          .written = written,
                          .spelling = &spelling,
                      });
}

static const struct shape versions = {SHAPE_MAP, .visit = check_versions};

void unity_read_manifest(struct reader *r)
{
    static const struct field fields[] = {{"dependencies", &versions}, {NULL}};
    static const struct shape shape = {SHAPE_MAP, fields};
    const struct node *manifest = read_json(r, 0);
    const struct node *dependencies = node_get(manifest, "dependencies");

    schema_walk(&(struct schema_walk){r}, &shape, manifest, "the manifest");
    for (size_t i = 0; node_is(dependencies, NODE_MAP) && i < dependencies->count; i++)
        refer_to_local(r, &dependencies->members[i]);
}

void unity_read_package(struct reader *r)
{
    static const struct field fields[] = {
        {"name", &text, SEVERITY_ERROR},
        {"version", &text, SEVERITY_WARNING},
        {NULL},
    };
    static const struct shape shape = {SHAPE_MAP, fields};
    struct schema_walk walk = {r};
    const struct node *package = read_json(r, 0);
    const struct node *dependencies = node_get(package, "dependencies");

    schema_walk(&walk, &shape, package, "the package");
    /* Tools write null or [] for none. */
    if (dependencies && (dependencies->count || dependencies->type == NODE_STRING))
        schema_walk(&walk, &versions, dependencies, "dependencies");
}

void unity_read_lock(struct reader *r)
{
    struct str lock;

    if (!read_text(r, &lock, NULL))
        return;
    struct json_document document = json_parse(r->arena, lock, 0);
    if (!document.root)
        emit_finding(r,
                     &(struct finding){
                         .rule = RULE_SYNTAX_ERROR,
                         .severity = SEVERITY_WARNING,
                         .span = document.fault.span,
                         .message = document.fault.message,
                         .help = STR("delete the lock, and commit the one that the editor writes"),
                     });
}

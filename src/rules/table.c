#include "rules/table.h"

#include "base/nearest.h"

static const struct rule_row rows[RULE_COUNT] = {
    [RULE_SYNTAX_ERROR] =
        {
            .name = "syntax-error",
            .severity = SEVERITY_ERROR,
            .summary = "the engine's parser would reject or misread the file",
            .why = "The file is damaged, or uses a spelling that this engine's parser does not "
                   "take as it was meant.",
            .repair = "mend the text at this place, or restore the file from version control",
        },
    [RULE_MERGE_CONFLICT] =
        {
            .name = "merge-conflict",
            .severity = SEVERITY_ERROR,
            .summary = "conflict markers stand in a content file",
            .why =
                "A merge was saved before its conflict was resolved. No engine reads the markers.",
            .repair = "keep one side, or join the two, and delete the marker lines",
        },
    [RULE_SCHEMA_ERROR] =
        {
            .name = "schema-error",
            .severity = SEVERITY_ERROR,
            .summary = "a required field is absent, or a value or command is not one that the "
                       "engine takes",
            .why = "The file parses, but the engine asks it for something that is not there or has "
                   "another form.",
            .repair = "write the value in the form that the engine expects",
        },
    [RULE_MISSING_ASSET] =
        {
            .name = "missing-asset",
            .severity = SEVERITY_ERROR,
            .summary = "a path, short name or GUID leads to no file",
            .why =
                "The asset was deleted, renamed or never committed, or its name is misspelt here.",
            .repair = "restore the asset, or change the reference to one that exists",
        },
    [RULE_CASE_MISMATCH] =
        {
            .name = "case-mismatch",
            .severity = SEVERITY_ERROR,
            .summary = "a name resolves only where the file system ignores case or Unicode form",
            .why = "Windows and macOS find the file anyway. Linux, Android and most packed builds "
                   "do not.",
            .repair = "spell the name exactly as the file is spelt",
        },
    [RULE_CASE_COLLISION] =
        {
            .name = "case-collision",
            .severity = SEVERITY_ERROR,
            .summary = "two paths differ only in case or Unicode form",
            .why =
                "Windows and macOS can hold only one of them, so a checkout there loses the other.",
            .repair = "rename or delete one of them",
        },
    [RULE_UNPORTABLE_PATH] =
        {
            .name = "unportable-path",
            .severity = SEVERITY_WARNING,
            .summary = "Windows cannot check this path out",
            .why = "Windows reserves some names and characters, and drops a dot or space at the "
                   "end of a name.",
            .repair = "rename it",
        },
    [RULE_MISSING_META] =
        {
            .name = "missing-meta",
            .severity = SEVERITY_ERROR,
            .summary = "an asset has no sidecar",
            .why = "The sidecar was not made, not committed, or left behind by a move. It holds "
                   "the asset's identity and settings.",
            .repair = "restore the sidecar, or have the engine's tools make one, and commit it "
                      "with the asset",
        },
    [RULE_ORPHAN_META] =
        {
            .name = "orphan-meta",
            .severity = SEVERITY_ERROR,
            .summary = "a sidecar has no asset",
            .why = "The asset was moved, deleted or never committed, and its sidecar stayed.",
            .repair = "restore the asset, or delete the sidecar",
        },
    [RULE_INVALID_META] =
        {
            .name = "invalid-meta",
            .severity = SEVERITY_ERROR,
            .summary = "a sidecar lacks a valid GUID or a required field",
            .why = "The engine cannot tell from it which asset it describes.",
            .repair = "restore the sidecar from version control",
        },
    [RULE_STALE_META] =
        {
            .name = "stale-meta",
            .severity = SEVERITY_ERROR,
            .summary = "what a sidecar records disagrees with its asset",
            .why = "The asset was moved or renamed together with its sidecar, whose fields still "
                   "describe the old one.",
            .repair = "update the field",
        },
    [RULE_GUID_COLLISION] =
        {
            .name = "guid-collision",
            .severity = SEVERITY_ERROR,
            .summary = "two assets claim one GUID",
            .why = "A sidecar was copied. References to the GUID may lead to either asset, and "
                   "differently on each machine.",
            .repair = "keep the GUID on the original, and give the copy a new one",
        },
    [RULE_WEAK_GUID] =
        {
            .name = "weak-guid",
            .severity = SEVERITY_WARNING,
            .summary = "a GUID was typed, not drawn at random",
            .why = "A made-up GUID may meet its twin in another package or project.",
            .repair = "give the asset a random GUID, and update what refers to it",
        },
    [RULE_GUID_CHANGED] =
        {
            .name = "guid-changed",
            .severity = SEVERITY_WARNING,
            .summary = "an asset has another GUID than in the git base",
            .why = "Its sidecar was made anew, or another asset took its place, so whatever holds "
                   "the old GUID, on any branch, no longer leads to this file.",
            .repair = "put the old GUID back",
        },
    [RULE_NAME_COLLISION] =
        {
            .name = "name-collision",
            .severity = SEVERITY_ERROR,
            .summary = "two assets claim one lookup name",
            .why = "The engine keeps one of them, and which one may differ between machines.",
            .repair = "rename or delete one of them",
        },
    [RULE_VERSION_MISMATCH] =
        {
            .name = "version-mismatch",
            .severity = SEVERITY_ERROR,
            .summary =
                "content needs another engine, package or format version than the project has",
            .why = "The content was written for, or saved by, another version.",
            .repair = "use the version that the content needs, or convert the content",
        },
    [RULE_UNDEFINED_ID] =
        {
            .name = "undefined-id",
            .severity = SEVERITY_ERROR,
            .summary = "a name inside the content is defined nowhere in scope",
            .why = "A state, label, class or other id was renamed or removed, or is misspelt here.",
            .repair = "define it, or change the name to one that is defined",
        },
    [RULE_DUPLICATE_ID] =
        {
            .name = "duplicate-id",
            .severity = SEVERITY_ERROR,
            .summary = "a name is defined twice in one scope",
            .why = "The engine keeps one definition and drops the other.",
            .repair = "rename or remove one of the two",
        },
    [RULE_NOT_LOADED] =
        {
            .name = "not-loaded",
            .severity = SEVERITY_ERROR,
            .summary = "the asset exists, but the list that loads it omits it",
            .why = "The engine finds only what the scene, room or manifest has loaded by then.",
            .repair = "add it to that list",
        },
    [RULE_TYPE_MISMATCH] =
        {
            .name = "type-mismatch",
            .severity = SEVERITY_ERROR,
            .summary = "a reference leads to the wrong kind of asset",
            .why = "The engine takes the asset for the kind that it expects, and fails or shows "
                   "nonsense.",
            .repair = "name an asset of the right kind",
        },
    [RULE_STALE_REFERENCE] =
        {
            .name = "stale-reference",
            .severity = SEVERITY_WARNING,
            .summary =
                "a reference has an id and a path, and only one of them still leads to the asset",
            .why = "It works for now, and breaks or changes its target when the other half is lost "
                   "too.",
            .repair = "save the file again in the editor, which rewrites both",
        },
    [RULE_OUT_OF_BOUNDS] =
        {
            .name = "out-of-bounds",
            .severity = SEVERITY_ERROR,
            .summary = "a sprite region lies outside its texture",
            .why = "The image was made smaller, or the region is wrong. The engine draws garbage "
                   "or crashes.",
            .repair = "move the region inside the image, or restore the larger image",
        },
    [RULE_CORRUPT_ASSET] =
        {
            .name = "corrupt-asset",
            .severity = SEVERITY_ERROR,
            .summary = "an asset is empty, or is not what its name says",
            .why = "An export failed, a transfer was cut short, or the file was renamed in place "
                   "of being converted.",
            .repair = "export the file again, or restore it from version control",
        },
    [RULE_LFS_POINTER] =
        {
            .name = "lfs-pointer",
            .severity = SEVERITY_NOTE,
            .summary = "Git LFS pointers stand in for assets, so their content was not checked",
            .why = "The files exist, but their sizes, headers and references are unknown on this "
                   "machine.",
            .repair = "run 'git lfs pull' to have them checked too",
        },
    [RULE_REFERENCE_CYCLE] =
        {
            .name = "reference-cycle",
            .severity = SEVERITY_ERROR,
            .summary = "a scene, prefab or include contains itself",
            .why = "Loading it never ends, so the engine gives up or crashes.",
            .repair = "remove one reference of the cycle",
        },
    [RULE_MISSING_TRANSLATION] =
        {
            .name = "missing-translation",
            .severity = SEVERITY_WARNING,
            .summary = "a line of text has no entry for a declared locale",
            .why = "The line was added or reworded after the translations were made.",
            .repair = "add the line to the translations",
        },
    [RULE_DYNAMIC_REFERENCE] =
        {
            .name = "dynamic-reference",
            .severity = SEVERITY_WARNING,
            .summary = "the engine needs a literal name here and got an expression",
            .why = "The build reads names from the source text, so it cannot know which asset this "
                   "means.",
            .repair = "write the name as one string literal",
        },
    [RULE_UNVERIFIED_REFERENCE] =
        {
            .name = "unverified-reference",
            .severity = SEVERITY_NOTE,
            .summary = "the target may be in a place that is not on this disk",
            .why = "It may be in a package, a submodule or a folder outside the tree, which were "
                   "not read.",
            .repair = "check again where that content is present",
        },
    [RULE_UNREACHABLE] =
        {
            .name = "unreachable",
            .severity = SEVERITY_WARNING,
            .summary = "play can never reach this room, dialog branch or signal",
            .why = "Nothing leads to it, so it is either left over or its way in was lost.",
            .repair = "add the step that leads to it, or remove it",
        },
    [RULE_UNUSED_ASSET] =
        {
            .name = "unused-asset",
            .severity = SEVERITY_NOTE,
            .summary = "nothing reachable from the game's entry points refers to this asset",
            .why =
                "It may be left over. A name that the game computes while it runs cannot be seen.",
            .repair = "delete it, or list it under 'keep' in assetlint.yaml if the game loads it "
                      "by a computed name",
        },
    [RULE_PARTLY_CHECKED] =
        {
            .name = "partly-checked",
            .severity = SEVERITY_NOTE,
            .summary = "some content could not be checked",
            .why = "An old layout or a binary format hides it, so a pass says less than usual.",
            .repair = "save that content in a current text format to have it checked",
        },
    [RULE_UNREADABLE] =
        {
            .name = "unreadable",
            .severity = SEVERITY_WARNING,
            .summary = "a file could not be opened, or is no regular file",
            .why = "It was not checked, and what it may define is not reported missing.",
            .repair = "check its permissions, or put a regular file in its place",
        },
    [RULE_TOO_LARGE] =
        {
            .name = "too-large",
            .severity = SEVERITY_WARNING,
            .summary = "a file is past a limit of size, nesting or matching",
            .why = "It was not checked, and what it may define is not reported missing.",
            .repair = "look whether the file is damaged; if it is not, list it under 'exclude' in "
                      "assetlint.yaml",
        },
    [RULE_UNUSED_CONFIG] =
        {
            .name = "unused-config",
            .severity = SEVERITY_WARNING,
            .summary = "a glob, selector or 'ignore' entry of assetlint.yaml matches nothing",
            .why = "It is misspelt, or what it was written for is gone. An 'extends' item also "
                   "matches nothing when assetlint.yaml stands above the game's own folder.",
            .repair = "correct it or remove it",
        },
};

static const char *const severity_names[] = {
    [SEVERITY_DEFAULT] = "",        [SEVERITY_OFF] = "off",     [SEVERITY_NOTE] = "note",
    [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error",
};

const struct rule_row *rule_row(enum rule rule)
{
    return &rows[rule];
}

enum rule rule_named(struct str name)
{
    for (enum rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++)
        if (str_is(name, rows[rule].name))
            return rule;
    return RULE_NONE;
}

struct str rule_suggestion(struct arena *arena, struct str name)
{
    struct nearest nearest = {.wanted = name};

    for (enum rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++)
        nearest_offer(&nearest, str_from(rows[rule].name), NULL);
    return nearest.best.len ? did_you_mean(arena, nearest.best)
                            : STR("'assetlint explain' lists the rules");
}

const char *severity_name(enum severity severity)
{
    return severity_names[severity];
}

enum severity severity_named(struct str name)
{
    for (enum severity severity = SEVERITY_OFF; severity <= SEVERITY_ERROR; severity++)
        if (str_is(name, severity_names[severity]))
            return severity;
    return SEVERITY_DEFAULT;
}

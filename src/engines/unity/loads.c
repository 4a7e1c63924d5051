/* Finds the calls in a script that load an asset by its name, and works out the name. */
#include "base/lanes.h"
#include "engines/unity/script.h"

static const struct site resource = {"resource", .missing = SEVERITY_WARNING};
static const struct site resources = {"resource", .missing = SEVERITY_WARNING,
                                      .takes_folder = true};
static const struct site scene = {"scene", .missing = SEVERITY_WARNING};
static const struct site shader = {"shader", .missing = SEVERITY_WARNING};
static const struct site address = {"addressable asset", .missing = SEVERITY_WARNING};
/* The asset database ignores case on every system. */
static const struct site asset = {"asset", .missing = SEVERITY_WARNING, .wrong_case = SEVERITY_OFF,
                                  .consequence = "so the call gives null", .takes_folder = true};
static const struct site unsure = {.is_mention = true, .takes_folder = true};

static const struct loader {
    const char *receiver, *methods;
    enum unity_loader sort;
    const struct site *site;
} loaders[] = {
    {"Resources", "Load LoadAsync", LOADS_RESOURCE, &resource},
    {"Resources", "LoadAll", LOADS_RESOURCE, &resources},
    {"SceneManager", "LoadScene LoadSceneAsync", LOADS_SCENE, &scene},
    {"Application", "LoadLevel LoadLevelAsync LoadLevelAdditive LoadLevelAdditiveAsync",
     LOADS_SCENE, &scene},
    {"PhotonNetwork", "LoadLevel", LOADS_SCENE, &scene},
    {"AssetDatabase",
     "LoadAssetAtPath LoadMainAssetAtPath LoadAllAssetsAtPath LoadAllAssetRepresentationsAtPath",
     LOADS_PATH, &asset},
    {"PrefabUtility", "LoadPrefabContents", LOADS_PATH, &asset},
    {"EditorSceneManager", "OpenScene LoadSceneInPlayMode LoadSceneAsyncInPlayMode", LOADS_PATH,
     &asset},
    {"Shader", "Find", LOADS_SHADER, &shader},
    {"Addressables", "LoadAssetAsync LoadAssetsAsync LoadSceneAsync InstantiateAsync",
     LOADS_ADDRESS, &address},
};

/* Every call above shows in "Loa", "r.F", "s.I" or "nSc". This reads two bytes past its lanes. */
static inline uint32_t clue_bits(const char *bytes)
{
    lanes a = lanes_load(bytes);
    lanes b = lanes_load(bytes + 1);
    lanes c = lanes_load(bytes + 2);

    return lanes_bits(((a == 'L') & (b == 'o') & (c == 'a')) |
                      ((a == 'n') & (b == 'S') & (c == 'c')) |
                      ((b == '.') & (((a == 'r') & (c == 'F')) | ((a == 's') & (c == 'I')))));
}

/* NOT_FOUND if none follows. */
static size_t next_clue(struct str text, size_t at)
{
    char last[sizeof(lanes) + 2] = {0};
    uint32_t bits = 0;

    while (at + sizeof last <= text.len && !(bits = clue_bits(text.ptr + at)))
        at += sizeof(lanes);
    if (!bits && at < text.len)
        bits = clue_bits(memcpy(last, text.ptr + at, text.len - at));
    return bits ? at + (size_t)__builtin_ctz(bits) : NOT_FOUND;
}

static const struct loader *loader_named(struct str receiver, struct str method)
{
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        if (str_is(receiver, loaders[i].receiver) && str_among(method, loaders[i].methods))
            return &loaders[i];
    return NULL;
}

bool unity_is_scene_loader(struct str receiver, struct str method)
{
    const struct loader *loader = loader_named(receiver, method);

    return loader && loader->sort == LOADS_SCENE;
}

/* The word that ends before `end`, with blanks between. */
static struct str word_before(struct str text, size_t end)
{
    return str_last_word(str_slice(text, end > LONGEST_FIELD ? end - LONGEST_FIELD : 0, end));
}

bool unity_mentions_loader(struct str text)
{
    for (size_t at = 0; (at = next_clue(text, at)) != NOT_FOUND;) {
        size_t end = at + 2;

        while (is_word_byte(str_at(text, end)))
            end++;
        struct str method = word_before(text, end);
        size_t start = end - method.len;
        if (start && text.ptr[start - 1] == '.' &&
            loader_named(word_before(text, start - 1), method))
            return true;
        at = end;
    }
    return false;
}

static unsigned kind_of_type(struct str type)
{
    if (str_among(type, "Sprite Texture Texture2D"))
        return KIND_TEXTURE;
    if (str_is(type, "GameObject"))
        return KIND_PREFAB | KIND_MODEL;
    if (str_is(type, "AudioClip"))
        return KIND_SOUND;
    if (str_is(type, "Material"))
        return KIND_MATERIAL;
    return str_is(type, "TextAsset") ? KIND_DATA : 0;
}

bool unity_is_guarded(const struct token *open)
{
    enum {
        TOKENS_AHEAD = 40
    };

    for (const struct token *t = open; t->type != TOKEN_END && t - open < TOKENS_AHEAD; t++)
        if ((token_is(t, "null") && (token_is(t - 1, "=") || token_is(t - 1, "is"))) ||
            (token_is(t, "?") &&
             (token_is(t + 1, "?") || (t == open + 3 && token_is(t + 1, ".")))) ||
            (token_is(t, "(") && token_is(t + 1, "!")))
            return true;
    return false;
}

/* A tool asks so before it removes or replaces an asset, and then expects none. */
static bool is_test_for_existence(const struct token *open)
{
    const struct token *end = call_end(open);

    return end && token_is(end + 1, "!") && token_is(end + 2, "=") && token_is(end + 3, "null");
}

static void emit_path(struct reader *r, const struct site *site, struct str written,
                      struct span span)
{
    struct fallback path = {.span = span, .written = written};

    if ((str_starts(written, STR("Assets/")) || str_starts(written, STR("Packages/"))) &&
        unity_find_path(r, (struct spelling){0}, str_replace_char(r->arena, written, '\\', '/'),
                        &path))
        unity_emit_address(r, site, STR(""), span, &path);
}

static const struct string_part *keep_parts(struct reader *r, const struct csharp_string *value)
{
    struct string_part *parts =
        arena_copy(r->keep, value->parts.items, value->parts.count, sizeof *parts);

    for (size_t i = 0; i < value->parts.count; i++) {
        parts[i].owner = str_copy(r->keep, parts[i].owner);
        parts[i].text = str_copy(r->keep, parts[i].text);
    }
    return parts;
}

static void emit_load(struct reader *r, const struct loader *loader, const struct site *site,
                      const struct csharp_string *value, struct unity_load load, struct str source)
{
    const struct string_part *first = value->parts.items;

    if (!value->parts.count || (value->parts.count == 1 && first->is_hole && !first->owner.len))
        return;
    struct str written = value->parts.count == 1 && !first->is_hole
                             ? first->text
                             : str_slice(source, value->span.start, value->span.end);
    if (loader->sort == LOADS_PATH && value->is_literal) {
        emit_path(r, site, written, value->span);
        return;
    }
    load.parts = keep_parts(r, value);
    load.part_count = value->parts.count;
    load.is_literal = value->is_literal;
    emit_reference(
        r, &(struct reference){
               .site = site,
               .key = {&unity_loadables[loader->sort], .text = str_slice(written, 0, SCAN_MARGIN)},
               .span = value->span,
               .detail = arena_copy(r->keep, &load, 1, sizeof load),
           });
}

static struct csharp_string string_of(struct arena *arena, const struct token *literal)
{
    struct csharp_string value = {.span = literal->span, .is_literal = true};

    LIST_ADD(arena, &value.parts, (struct string_part){.text = literal->text});
    return value;
}

void unity_read_relayed_load(struct reader *r, const struct token *method, const struct token *name)
{
    static const struct loader relay = {.sort = LOADS_SCENE};
    struct csharp_string value = string_of(r->arena, name);

    if (!token_is(method - 1, ".") || !loader_named(method[-2].text, method->text))
        emit_load(r, &relay, &scene, &value,
                  (struct unity_load){.relay = str_copy(r->keep, method->text).ptr}, STR(""));
}

/* `receiver` is the first token of `Resources.Load<Type>(name)`, and not the member's first. */
static void read_call(struct reader *r, struct csharp_context *context,
                      const struct token *receiver, bool makes_assets)
{
    const struct loader *loader = loader_named(receiver->text, receiver[2].text);
    const struct token *open = receiver + 3;
    bool is_qualified = token_is(receiver - 1, ".");
    struct unity_load load = {0};

    if (!loader || (is_qualified &&
                    !str_among(receiver[-2].text, "UnityEngine UnityEditor SceneManagement "
                                                  "AddressableAssets NetworkManager Singleton")))
        return;
    if (token_is(open, "<"))
        load.kind = kind_of_type(open[1].text);
    while (token_is(receiver + 3, "<") && open->type != TOKEN_END && !token_is(open, "(") &&
           open - receiver < LONGEST_FIELD)
        open++;
    const struct token *argument = call_argument(open, 0);
    if (!argument)
        return;
    if (argument->type == TOKEN_WORD && token_is(argument + 1, ":"))
        argument += 2;
    struct csharp_string value = csharp_evaluate(context, argument);
    bool is_unsure = receiver->is_conditional || context->file->is_malformed ||
                     context->file->is_generated || makes_assets ||
                     (loader->sort == LOADS_PATH && is_test_for_existence(open));

    load.is_number = loader->sort == LOADS_SCENE && argument->type == TOKEN_WORD &&
                     is_digit(argument->text.ptr[0]) && is_one_of(token_sign(argument + 1), ",)");
    if (load.is_number)
        value = string_of(r->arena, argument);
    load.receiver = is_qualified ? NULL : loader->receiver;
    load.is_guarded = unity_is_guarded(open);
    emit_load(r, loader, is_unsure ? &unsure : loader->site, &value, load, context->source);
}

/* A tool that writes assets often loads one first, to see whether it has made it yet. */
static bool may_make_assets(struct str source)
{
    return str_contains(source, STR("CreateAsset(")) ||
           str_contains(source, STR("SaveAsPrefabAsset")) ||
           str_contains(source, STR("CopyAsset(")) || str_contains(source, STR("ImportAsset(")) ||
           str_contains(source, STR("SaveScene("));
}

void unity_read_loads(struct reader *r, struct csharp_context *context)
{
    struct str source = context->source;
    bool makes_assets = may_make_assets(source);

    for (size_t i = 0; i < context->file->types.count; i++) {
        context->type = context->file->types.items[i];
        for (size_t k = 0; k < context->type->members.count; k++) {
            const struct csharp_member *member = &context->type->members.items[k];

            if (!unity_mentions_loader(str_slice(source, member->whole.start, member->whole.end)))
                continue;
            context->member = csharp_tokens(r->arena, source, member);
            for (size_t t = 2; t + 3 < context->member.count; t++)
                if (context->member.tokens[t].type == TOKEN_WORD &&
                    token_is(&context->member.tokens[t + 1], "."))
                    read_call(r, context, &context->member.tokens[t], makes_assets);
        }
    }
}

/*
 * A material keeps the texture slots of every shader that it ever had. So a lost texture matters
 * only in a slot that its present shader declares.
 */
#include "engines/unity/document.h"
#include "engines/unity/evidence.h"
#include "engines/unity/names.h"

/* The fileIDs of built-in shaders. The lit ones come before the skyboxes. */
enum {
    FIRST_SKYBOX = 100,
    FIRST_PARTICLE_SHADER = 200,
    LAST_PARTICLE_SHADER = 211,
    FIRST_MOBILE_SHADER = 10701,
    UNLIT_TEXTURE = 10752
};

/* A key's scope is the shader. Its `detail` is null unless a material is meant to fill the slot. */
static const struct space slots = {.noun = "texture slot", .is_inner = true};
/* Code may set any of the built-in names on a shader of Unity's own. */
const struct space unity_shader_properties = {
    .noun = "shader property",
    .is_inner = true,
    .built_in = "_Color _MainTex _BaseColor _BaseMap _BaseColorMap _BumpMap _BumpScale _Cutoff "
                "_EmissionColor _EmissionMap _EmissiveColor _Glossiness _Smoothness _Metallic "
                "_SpecColor _TintColor _Tint _Exposure _Rotation _Mode _Surface _Blend _SrcBlend "
                "_DstBlend _ZWrite _ZTest _Cull"};
/* The `detail` of such a slot, and of the facts of a shader whose slots are all known. */
static const char is_set = 1;

static void define(struct reader *r, struct str name, struct span span, bool is_for_material)
{
    emit_definition(r, &(struct definition){{&slots, r->path, name},
                                            span,
                                            .detail = is_for_material ? &is_set : NULL});
}

/* A property is written `[Attribute] _Name ("Label", 2D) = "white" {}`, before any SubShader. */
void unity_read_shader_slots(struct reader *r, struct str text)
{
    size_t end = str_find(text, 0, STR("PROGRAM"));
    struct code code = code_scan(r->arena, str_slice(text, 0, end), LANGUAGE_C);
    bool is_for_material = true;

    for (const struct token *t = code.tokens; t && t->type != TOKEN_END; t++) {
        if (t->type != TOKEN_WORD)
            continue;
        if (str_eq_nocase(t->text, STR("SubShader"))) {
            r->facts.detail = &is_set;
            return;
        }
        if (str_among(t->text, "HideInInspector PerRendererData"))
            is_for_material = false;
        if (!token_is(t + 1, "(") || t[2].type != TOKEN_STRING || !token_is(t + 3, ","))
            continue;
        unity_define_name(r, &unity_shader_properties, t->text, t->span);
        if (!str_among(str_lower(r->arena, t[4].text), "color vector float range int integer"))
            define(r, t->text, t->span, is_for_material);
        is_for_material = true;
    }
}

static struct str take_reference_name(struct str *rest)
{
    const struct str key = STR("ReferenceName");
    size_t start = str_find(*rest, 0, key);

    *rest = start == NOT_FOUND ? STR("") : str_skip(*rest, start + key.len);
    start = 0;
    while (is_one_of(str_at(*rest, start), "\\\": "))
        start++;
    size_t end = start;
    while (is_word_byte(str_at(*rest, end)))
        end++;
    return str_slice(*rest, start, end);
}

static bool is_overridden(struct str rest)
{
    size_t at = 0;

    while (at < rest.len && !is_word_byte(rest.ptr[at]))
        at += rest.ptr[at] == '\\' ? 2 : 1;
    rest = str_skip(rest, at < rest.len ? at : rest.len);
    return str_starts(rest, STR("m_OverrideReferenceName")) && take_reference_name(&rest).len;
}

/* A graph's target and its texture nodes add slots of their own, so the list is never whole. */
void unity_read_graph_slots(struct reader *r, struct str text)
{
    for (struct str rest = text; rest.len;) {
        struct str name = take_reference_name(&rest);

        /* A property's own name for its slot comes right after the one that the editor made up. */
        if (!name.len || is_overridden(str_skip(rest, (size_t)(name.ptr - rest.ptr) + name.len)))
            continue;
        unity_define_name(r, &unity_shader_properties, name, unity_span(text, name));
        if (str_starts(name, STR("_")))
            define(r, name, unity_span(text, name), true);
    }
}

/* The shader comes first in a material. Null if it is built in, since that makes no link. */
static const struct link *shader_link(const struct view *view, const struct link *link)
{
    enum {
        MOST_SLOTS = 1000
    };
    const struct link *first = file_reading(link->from, view->part)->links;
    uint32_t material = unity_use_of(link->reference)->object;

    for (size_t steps = 0; link != first && steps < MOST_SLOTS; steps++) {
        const struct unity_use *use = unity_use_of((--link)->reference);

        if (!use || use->object != material)
            break;
        if (strcmp(use->field, "m_Shader") == 0)
            return link;
    }
    return NULL;
}

/*
 * The skyboxes, the plain colour, and the shaders of sprites and the UI take none from a material.
 */
static bool has_main_texture(int32_t id)
{
    return id < FIRST_SKYBOX || (id >= FIRST_PARTICLE_SHADER && id <= LAST_PARTICLE_SHADER) ||
           (id >= FIRST_MOBILE_SHADER && id <= UNLIT_TEXTURE);
}

/* The shaders of a render pipeline keep _MainTex only for the upgrade of old materials. */
static bool is_main_slot_of_package(const struct unity_settings *settings, struct str slot)
{
    const struct map *packages = &settings->packages_by_name;
    bool has_urp = map_get(packages, STR("com.unity.render-pipelines.universal"));
    bool has_hdrp = map_get(packages, STR("com.unity.render-pipelines.high-definition"));

    if (!has_urp && !has_hdrp)
        return str_among(slot, "_MainTex _BaseMap _BaseColorMap");
    return has_urp != has_hdrp && str_is(slot, has_urp ? "_BaseMap" : "_BaseColorMap");
}

enum unity_need unity_need_of_slot(const struct view *view, const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);
    struct str slot = str_from(use->field);
    const struct link *shader = shader_link(view, link);

    if (!shader)
        return str_is(slot, "_MainTex") && has_main_texture(use->built_in_shader) ? UNITY_HARD
                                                                                  : UNITY_SOFT;
    const struct facts *facts = view_facts(view, shader->to);
    const struct symbol *symbol =
        facts ? graph_lookup(view->graph, (struct key){&slots, shader->to->entry->path, slot})
              : NULL;
    if (symbol)
        return symbol->definition->detail ? UNITY_HARD : UNITY_SOFT;
    if (facts && facts->detail == &is_set)
        return UNITY_QUIET;
    if (shader->to)
        return UNITY_SOFT;
    return is_main_slot_of_package(view->settings, slot) ? UNITY_HARD : UNITY_SOFT;
}

/*
 * A field's type against the object that it points at. A change of the type leaves the pointer in
 * the file, and the editor then shows "Type mismatch" and gives the code null.
 */
#include "engines/unity/empty_fields.h"

#define UI_COMPONENTS                                                                   \
    "Text Image RawImage Button Toggle Slider InputField Dropdown ScrollRect TMP_Text " \
    "TMP_InputField TMP_Dropdown TextMeshPro TextMeshProUGUI"

/* Other classes of Unity's that derive from Object, and that games often have fields of. */
#define OTHER_OBJECTS                                                                             \
    "Material Sprite Texture Texture2D RenderTexture Cubemap Mesh Shader ComputeShader Font "     \
    "TextAsset AudioClip AudioMixer AudioMixerGroup AudioMixerSnapshot VideoClip AnimationClip "  \
    "RuntimeAnimatorController AnimatorOverrideController PhysicMaterial PhysicsMaterial "        \
    "PhysicsMaterial2D SpriteAtlas TileBase TMP_FontAsset InputActionAsset InputActionReference " \
    "PlayerInput UIDocument VisualTreeAsset VisualEffect Volume VolumeProfile Light2D Scrollbar " \
    "EventSystem CinemachineCamera CinemachineVirtualCamera CinemachineFreeLook "                 \
    "CinemachineImpulseSource"

static bool is_native_component(struct str type)
{
    return str_among(
        type, "Transform RectTransform Camera Light Animator Animation AudioSource ParticleSystem "
              "Canvas CanvasGroup Rigidbody Rigidbody2D CharacterController NavMeshAgent "
              "Collider BoxCollider SphereCollider CapsuleCollider MeshCollider Collider2D "
              "BoxCollider2D CircleCollider2D CapsuleCollider2D PolygonCollider2D EdgeCollider2D "
              "Renderer MeshRenderer SkinnedMeshRenderer SpriteRenderer LineRenderer TrailRenderer "
              "MeshFilter PlayableDirector VideoPlayer Tilemap");
}

static enum unity_field_sort sort_of_class(const struct unity_script_field *field,
                                           const struct unity_lineage *lineage)
{
    const struct unity_type *type = lineage->parts[0].type;

    if (lineage->reaches_engine && !lineage->is_guess)
        return SORT_SCRIPT;
    /* A base may be a package's. Nobody marks a private field of a class that cannot be saved. */
    return lineage->reaches_engine || (!field->member->is_exposed && type->base.len &&
                                       !type->is_serializable && !type->is_doubtful)
               ? SORT_OTHER_OBJECT
               : SORT_UNKNOWN;
}

enum unity_field_sort unity_sort_of_field(const struct view *view, struct unity_script_field *field)
{
    struct str type = unity_element_type(field->member->text);
    struct unity_lineage lineage;

    if (field->sort)
        return field->sort;
    unity_trace_name(view, field->owner.type, type, &lineage);
    if (lineage.count) {
        field->class = lineage.parts[0].type;
        field->sort = sort_of_class(field, &lineage);
    } else if (str_is(type, "GameObject")) {
        field->sort = SORT_GAME_OBJECT;
    } else if (is_native_component(type)) {
        field->sort = SORT_NATIVE_COMPONENT;
    } else if (str_among(type, UI_COMPONENTS)) {
        field->sort = SORT_UI_COMPONENT;
    } else {
        field->sort = str_among(type, OTHER_OBJECTS) ? SORT_OTHER_OBJECT : SORT_UNKNOWN;
    }
    return field->sort;
}

/* The name of the object's class, if that is known and is not the field's or an heir of it. */
static struct str other_class(const struct view *view, const struct file *file,
                              const struct unity_object *object,
                              const struct unity_script_field *field)
{
    struct str wanted = unity_element_type(field->member->text);
    struct unity_lineage lineage;

    /* A stripped object's own m_Script may be out of date, and is not kept. */
    if (!object->source)
        return STR("");
    struct str packaged =
        unity_packaged_script_name(view_facts(view, file)->references[object->source - 1].key.text);
    if (packaged.len)
        return !str_among(packaged, UI_COMPONENTS) || str_eq(packaged, wanted) ||
                       (str_is(wanted, "TMP_Text") && str_starts(packaged, STR("TextMeshPro")))
                   ? STR("")
                   : packaged;
    const struct file *script = unity_script_file(view, file, object);
    if (script && unity_script_of(view, script) &&
        unity_script_of(view, script)->main == field->class)
        return STR("");
    unity_trace_script(view, script, &lineage);
    for (size_t i = 0; field->class && i < lineage.count; i++)
        if (str_eq(lineage.parts[i].type->name, field->class->name))
            return STR("");
    return unity_sight_of(view, &lineage) == SIGHT_WHOLE ? lineage.parts[0].type->name : STR("");
}

static struct str unfit_among_assets(struct str wanted, struct str type)
{
    bool wants_texture = str_among(wanted, "Texture Texture2D");

    if (!wants_texture && !str_among(wanted, "Sprite AudioClip Material Mesh AnimationClip"))
        return STR("");
    /* Any other type is left alone, since it may be a sort of texture or a stand-in. */
    bool is_known = str_among(type, "GameObject MonoBehaviour Sprite Texture AudioClip Material") ||
                    is_native_component(type);
    return is_known && !str_eq(type, wants_texture ? STR("Texture") : wanted) ? type : STR("");
}

/* `target` is null if its file is no document. */
static struct str unfit_type(const struct view *view, const struct file *file,
                             const struct unity_object *target, struct str type,
                             struct unity_script_field *field)
{
    bool is_game_object = str_is(type, "GameObject");
    bool has_script = str_is(type, "MonoBehaviour");

    switch (unity_sort_of_field(view, field)) {
    case SORT_GAME_OBJECT:
        return is_game_object ? STR("") : type;
    case SORT_NATIVE_COMPONENT:
        return is_game_object || has_script || !target ? type : STR("");
    case SORT_UI_COMPONENT:
    case SORT_SCRIPT:
        return has_script && target ? other_class(view, file, target, field) : type;
    case SORT_OTHER_OBJECT:
        return field->class ? STR("")
                            : unfit_among_assets(unity_element_type(field->member->text), type);
    default:
        return STR("");
    }
}

struct str unity_unfit_type(const struct view *view, struct unity_place place,
                            const struct unity_value *value, struct unity_script_field *field)
{
    const struct unity_object *target =
        value->local_id ? unity_object(place.document, value->local_id) : NULL;

    return target ? unfit_type(view, place.file, target, str_from(target->type), field) : STR("");
}

struct str unity_unfit_asset_type(const struct view *view, const struct link *link,
                                  struct unity_script_field *field)
{
    const struct unity_document *document = unity_document_of(view, link->to);
    int64_t id = unity_use_of(link->reference)->id;
    const struct unity_object *target =
        document && id != ID_OF_PREFAB ? unity_object(document, id) : NULL;

    if (target)
        return unfit_type(view, link->to, target, str_from(target->type), field);
    if (link->to->kind == KIND_SOUND && id == ID_OF_SOUND)
        return unfit_type(view, link->to, NULL, STR("AudioClip"), field);
    if (link->to->kind == KIND_TEXTURE && (id == ID_OF_TEXTURE || id == ID_OF_SPRITE))
        return unfit_type(view, link->to, NULL, id == ID_OF_SPRITE ? STR("Sprite") : STR("Texture"),
                          field);
    return STR("");
}

/* Paths in a game's C++ and Python. */
#include "base/path.h"
#include "engines/red/red.h"

/* The literal in change_scene(scene_path="...") or SceneTree.change_scene("..."), or null. */
static const struct token *scene_changed_to(const struct token *call, const struct token *first)
{
    if (!token_is(call, "change_scene") || (call > first && token_is(call - 1, "def")))
        return NULL;
    if (call - first >= 2 && token_is(call - 2, "SceneTree") && call_literal(call + 1, 0))
        return call + 2;
    const struct token *name = call_argument(call + 1, 0);
    if (!name || !token_is(name, "scene_path") || !token_is(name + 1, "=") ||
        name[2].type != TOKEN_STRING)
        return NULL;
    return token_is(name + 3, ")") || token_is(name + 3, ",") ? name + 2 : NULL;
}

void red_read_code(struct reader *r)
{
    const struct red_settings *settings = r->settings;
    struct code code =
        read_code(r, path_has_extension(r->path, ".py") ? LANGUAGE_PYTHON : LANGUAGE_C);

    for (const struct token *token = code.tokens; token && token->type != TOKEN_END; token++) {
        const struct token *scene =
            settings->is_seika ? scene_changed_to(token, code.tokens) : NULL;

        if (scene) {
            red_refer_to_path(r, &red_scene_site, scene->text, scene->span, NULL);
            token = scene;
        } else {
            emit_path_mention(r, &code, token, &settings->paths);
        }
    }
}

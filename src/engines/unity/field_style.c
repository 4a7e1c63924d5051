/*
 * Unity's packages name their components' fields "m_Speed" or "Speed", and games mostly "speed" or
 * "_speed". So the first field of a component can show that its lost script is no package's.
 */
#include "engines/unity/unity.h"

/* The packages that are known to keep to that. Each word is the start of a name. */
#define PLAIN_PACKAGES                                                                          \
    "2d. addressables ads ai.navigation analytics animation.rigging assetbundlebrowser burst "  \
    "cinemachine collab-proxy collections connect.share device-simulator editorcoroutines "     \
    "ext.nunit feature.2d feature.development formats.fbx ide. inputsystem "                    \
    "learn.iet-framework localization mathematics memoryprofiler mobile.android-logcat "        \
    "multiplayer.center nuget. package-manager-ui performance. polybrush postprocessing "       \
    "probuilder profiling.core progrids purchasing quicksearch recorder render-pipelines.core " \
    "render-pipelines.universal rendering.light-transport scriptablebuildpipeline searcher "    \
    "services.core settings-manager shadergraph splines subsystemregistration sysroot "         \
    "test-framework testtools. textmeshpro timeline toolchain. ugui ui.builder vectorgraphics " \
    "visualeffectgraph visualscripting xr.legacyinputhelpers"

/*
 * The first fields of their few components that do not, from the packages' sources. The parts of
 * the debug UI are left out, since no game holds them. TextMesh Pro's samples also bring a camera
 * of HDRP's into any project.
 */
#define EXCEPTIONS                                                                              \
    "isGlobal sharedProfile volumeTrigger postProcessLayer mode globalVolume size shape asset " \
    "serializedBakingSet points boneShape clearColorMode _data productId buttonType "           \
    "consumePurchase automaticallyConfirmTransaction "                                          \
    "manageVisibility _overlayMaterial deferredStartRecording renderPipelineAsset check "       \
    "executeInEditor isSelected"

bool unity_is_game_style(struct str field)
{
    char first = str_at(field, 0);

    return (first == '_' || (is_letter(first) && !is_capital(first) && str_at(field, 1) != '_')) &&
           !str_among(field, EXCEPTIONS);
}

bool unity_keeps_to_engine_style(struct str package)
{
    if (!str_take_prefix(&package, STR("com.unity.")))
        return false;
    for (struct str rest = STR(PLAIN_PACKAGES); rest.len;)
        if (str_starts(package, str_split(&rest, ' ')))
            return true;
    return false;
}

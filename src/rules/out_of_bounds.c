/* Sprite regions that lie outside the size in their image's header. */
#include "rules/table.h"

static void check_region(struct graph *graph, const struct link *link)
{
    const struct region *region = link->reference->region;
    const struct site *site = link->site;

    if (!link->to || !link->to->probe)
        return;
    struct media media = link->to->probe->media;
    if (!media.width || !media.height ||
        !(region->x < -site->slack || region->y < -site->slack || region->width < 0 ||
          region->height < 0 || region->x + region->width > media.width + site->slack ||
          region->y + region->height > media.height + site->slack))
        return;
    struct finding finding = finding_at(link, RULE_OUT_OF_BOUNDS, site->out_of_bounds);
    if (span_is_set(region->span))
        finding.span = region->span;
    finding.cause = link->to->entry->path;
    finding.message = str_format(
        &graph->arena, "the region of %g x %g at (%g, %g) lies outside '%s', which is %u x %u",
        region->width, region->height, region->x, region->y, link->to->entry->name.ptr, media.width,
        media.height);
    finding_relate(&graph->arena, &finding,
                   (struct related){link->to->entry->path, WHOLE_FILE, STR("the image")});
    graph_report(graph, &finding);
}

static void check_regions(struct graph *graph)
{
    for (size_t i = 0; i < graph->media_links.count; i++)
        if (graph->media_links.items[i]->has_region)
            check_region(graph, graph->media_links.items[i]);
}

const struct rule_row out_of_bounds_rule = {
    .name = "out-of-bounds",
    .severity = SEVERITY_ERROR,
    .summary = "a sprite region lies outside its texture",
    .why = "The image was made smaller, or the region is wrong. The engine draws garbage "
           "or crashes.",
    .repair = "move the region inside the image, or restore the larger image",
    .example = "In a Godot project, a sprite sheet was exported at half its size.",
    .example_files = "  sheet.png\n"
                     "-     (a PNG image of 32 x 32)\n"
                     "+     (a PNG image of 64 x 64)\n"
                     "  coin.tres\n"
                     "      [gd_resource type=\"AtlasTexture\" format=3]\n"
                     "      [ext_resource type=\"Texture2D\" path=\"res://sheet.png\" id=\"1\"]\n"
                     "      [resource]\n"
                     "      atlas = ExtResource(\"1\")\n"
                     "      region = Rect2(48, 0, 16, 16)\n",
    .check = check_regions,
};

#include "query/mention.h"

void locate_mentions(struct web *web, mention_list *mentions)
{
    bookmark_list bookmarks = {0};

    for (size_t i = 0; i < mentions->count; i++) {
        struct mention *mention = &mentions->items[i];
        const struct link *link = mention->link;
        struct place *place = &mention->place;

        place->path = link->from->entry->path;
        place->shown_path = link->from->entry == mention->from->entry
                                ? node_name(web, mention->from)
                                : web_show_path(web, mention->from->tree, place->path);
        place->location.span = link->reference ? link_wording(link).span : WHOLE_FILE;
        if (span_is_set(place->location.span))
            LIST_ADD(&web->arena, &bookmarks,
                     (struct bookmark){mention->from->tree, link->from->entry, &place->location});
    }
    locate_all(&web->arena, &bookmarks, web->run->options.jobs);
}

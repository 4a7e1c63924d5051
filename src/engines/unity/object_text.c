#include "engines/unity/object_text.h"

struct str unity_object_text(struct arena *arena, struct object_reader *reader,
                             const struct unity_object *object)
{
    const struct unity_document *document = unity_document_of(reader->view, reader->file);

    if (!reader->is_open)
        content_open(reader->view->graph->tree, reader->file->entry, &reader->content);
    reader->is_open = true;
    if (reader->content.problem)
        return STR("");
    uint64_t start = object->offset;
    uint64_t end = object + 1 < document->objects + document->object_count
                       ? object[1].offset
                       : content_size(&reader->content);
    size_t size = end > start && end - start <= LARGEST_TEXT ? (size_t)(end - start) : 0;
    char *bytes = arena_bytes(arena, size);

    return (struct str){bytes, content_read(&reader->content, start, bytes, size)};
}

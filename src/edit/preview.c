/* The tree as an edit would leave it. Applying the edit checks that its files are unchanged. */
#include "edit/edit.h"
#include "tree/overlay.h"

struct tree *edit_preview(const struct edit *edit)
{
    struct overlay *overlay = overlay_new(edit->tree, NULL);
    struct arena scratch = {0};
    str_list folders = edit_new_folders(&scratch, edit);

    for (size_t i = 0; i < edit->removals.count; i++)
        overlay_hide(overlay, edit->removals.items[i].path);
    for (size_t i = 0; i < edit->emptied_folders.count; i++)
        overlay_hide(overlay, edit->emptied_folders.items[i]);
    for (size_t i = 0; i < folders.count; i++)
        overlay_add(overlay, folders.items[i], ENTRY_FOLDER);
    for (size_t i = 0; i < edit->moves.count; i++) {
        const struct entry *entry = tree_find(edit->tree, edit->moves.items[i].from);

        overlay_hide(overlay, entry->path);
        overlay_place(overlay, edit->moves.items[i].to, entry);
    }
    for (size_t i = 0; i < edit->files.count; i++) {
        const struct file_edit *file = edit->files.items[i];

        arena_reset(&scratch);
        overlay_write(overlay, edit_new_path(&scratch, edit, file->path),
                      edited_bytes(&scratch, file));
    }
    for (size_t i = 0; i < edit->creations.count; i++) {
        overlay_add(overlay, edit->creations.items[i].path, ENTRY_FILE);
        overlay_write(overlay, edit->creations.items[i].path, edit->creations.items[i].bytes);
    }
    arena_free(&scratch);
    return overlay_finish(overlay);
}

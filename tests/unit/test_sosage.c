#include "support.h"

#include "check/analysis.h"
#include "engines/sosage/signatures.h"
#include "os/files.h"

static void numbers_are_read_as_atoi_does(void **state)
{
    (void)state;
    assert_int_equal(sosage_atoi(STR(" +12px")), 12);
    assert_int_equal(sosage_atoi(STR("-3.9")), -3);
    assert_int_equal(sosage_atoi(STR("x1")), 0);
    assert_int_equal(sosage_atoi(STR("-+1")), 0);
    assert_true(sosage_atoi(STR("99999999999999999999")) > 0);
}

static void junk_is_told_from_numbers(void **state)
{
    (void)state;
    for (struct str rest = STR("0 +0 -12 1.5 .5 2. 1e3 1E-3"); rest.len;)
        assert_true(sosage_is_number(str_split(&rest, ' ')));
    for (struct str rest = STR(" - . 1,5 1.2.3 12px e3 1e true"); rest.len;)
        assert_false(sosage_is_number(str_split(&rest, ' ')));
}

static void only_the_first_letter_changes_case(void **state)
{
    assert_str(sosage_capitalize(*state, STR("new_Game")), "New_Game");
    assert_str(sosage_capitalize(*state, STR("école")), "École");
    assert_str(sosage_capitalize(*state, STR("à")), "à");
    assert_str(sosage_capitalize(*state, STR("")), "");
    assert_str(sosage_function_key(*state, STR("PickUp")), "pickUp");
    assert_str(sosage_function_key(*state, STR("École")), "école");
}

/* The reader counts on this when it picks the forms of a step. */
static void the_forms_of_a_command_stand_together_and_are_few(void **state)
{
    size_t run = 1;

    (void)state;
    for (const struct form *form = sosage_forms + 1; form->command; form++) {
        int order = strcmp(form[-1].command, form->command);

        run = order ? 1 : run + 1;
        assert_true(order <= 0);
        assert_true(run <= MOST_FORMS);
        assert_true(!form->repeats || form->senses[0]);
    }
}

/* The file and the definition that the first use of `name` in `from` leads to. */
static void assert_bound(const struct graph *graph, const char *from, const char *name,
                         const char *to, const struct space *space)
{
    const struct link *link = graph_file_at(graph, str_from(from))->links;

    while (!link->reference || !link->symbol || !str_is(link->reference->written, name))
        link = link->next;
    assert_str(link->symbol->file->entry->path, to);
    assert_ptr_equal(link->symbol->definition->key.space, space);
    assert_str(link->symbol->definition->key.text, name);
}

static void every_name_is_bound_to_its_definition(void **state)
{
    const char *problem = NULL;
    struct str root;

    /* The test runner starts us in tests/e2e. */
    assert_int_equal(os_real_path(*state, "../../fixtures/sosage/healthy/data", &root), 0);
    struct tree *tree = tree_open_disk(root, &problem);
    struct project project = {
        .config = &(struct config){0}, .parts = {{engine_named(STR("sosage"))}}, .part_count = 1};
    struct analysis *analysis = analyse(&project, tree, &(struct analysis_options){.jobs = 1});
    const struct graph *graph = analysis->graph;

    assert_bound(graph, "data/objects/door.yaml", "squeak", "data/rooms/hall.yaml", &sosage_items);
    assert_bound(graph, "data/objects/door.yaml", "into_vault", "data/rooms/vault.yaml",
                 &sosage_items);
    assert_bound(graph, "data/codes/safe.yaml", "shown", "data/rooms/vault.yaml", &sosage_states);
    assert_bound(graph, "data/rooms/hall.yaml", "clock", "data/musics/night.yaml", &sosage_sources);
    assert_bound(graph, "data/dialogs/gossip.yaml", "saw_gem", "data/rooms/vault.yaml",
                 &sosage_signals);
    assert_bound(graph, "data/rooms/hall.yaml", "Midnight", "data/locale.yaml", &sosage_lines);
    assert_bound(graph, "data/objects/torch.yaml", "pocket", "data/init.yaml", &sosage_functions);
    /* In a function's own steps too, so that a rename finds them. */
    assert_bound(graph, "data/init.yaml", "reach", "data/characters/guard.yaml", &sosage_poses);
    analysis_free(analysis);
    tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(numbers_are_read_as_atoi_does),
        TEST(junk_is_told_from_numbers),
        TEST(only_the_first_letter_changes_case),
        TEST(the_forms_of_a_command_stand_together_and_are_few),
        TEST(every_name_is_bound_to_its_definition),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

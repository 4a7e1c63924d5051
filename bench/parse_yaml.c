/*
 * parse_yaml LIST THREADS: has libyaml parse each file that LIST names, and does nothing with the
 * events. No check of YAML content that uses libyaml can be faster.
 */
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    MOST_THREADS = 256,
    LONGEST_PATH = 4096
};

static void parse(FILE *file)
{
    yaml_parser_t parser;
    yaml_event_t event;
    bool has_ended = false;

    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    while (!has_ended && yaml_parser_parse(&parser, &event)) {
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

/* A stream has its own lock, so the threads share the list. */
static void *parse_listed(void *list)
{
    for (char path[LONGEST_PATH]; fgets(path, sizeof path, list);) {
        path[strcspn(path, "\n")] = '\0';
        FILE *file = fopen(path, "rb");
        if (!file) {
            perror(path);
            abort();
        }
        parse(file);
        fclose(file);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    FILE *list = argc == 3 ? fopen(argv[1], "r") : NULL;
    long count = list ? strtol(argv[2], NULL, 10) : 0;
    pthread_t threads[MOST_THREADS];

    if (count < 1 || count > MOST_THREADS)
        return 2;
    for (long i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, parse_listed, list))
            return 2;
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    return 0;
}

/* The %XX escapes of URIs. */
#ifndef BASE_PERCENT_H
#define BASE_PERCENT_H

#include "base/str.h"

/* A `%` that starts no escape stays as it is. */
struct str percent_decoded(struct arena *arena, struct str text);
/* Escapes every byte but `/` and those that no URI reserves. */
struct str percent_encoded(struct arena *arena, struct str path);

#endif

/* Versions such as 1.5.10, which compare number by number. */
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#include "base/str.h"

/* An absent part is 0, and so is text after a part's digits: 1.5 equals 1.5.0-beta. */
int version_compare(struct str a, struct str b);

#endif

#include <stdlib.h>
#include <string.h>

#include "runner.h"

Arguments jobArguments;

static bool endsList(const char* word) { return word == NULL || strcmp(word, "or") == 0; }

static const char* valueOf(const char* word, const char* name) {
  const size_t length = strlen(name);
  return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

const char* argumentIn(Arguments list, const char* name) {
  for (; !endsList(*list); ++list) {
    const char* value = valueOf(*list, name);
    if (value != NULL) return value;
  }
  return NULL;
}

const char* argument(const char* name) { return argumentIn(jobArguments, name); }

long numberArgument(const char* name) {
  const char* value = argument(name);
  return value == NULL ? -1 : strtol(value, NULL, 10);
}

static size_t lengthOfList(Arguments list) {
  size_t length = 0;
  while (!endsList(list[length])) ++length;
  return length;
}

Arguments nextList(Arguments list) {
  list += lengthOfList(list);
  return *list == NULL ? NULL : list + 1;
}

Options optionsIn(Arguments list, const char* name) {
  const size_t room = lengthOfList(list);
  Options options = {0, allocateZeroed(room, sizeof(char*)), allocateZeroed(room, sizeof(char*))};
  for (; !endsList(*list); ++list) {
    const char* option = valueOf(*list, name);
    if (option == NULL) continue;
    const char* equals = strchr(option, '=');
    if (equals == NULL) refuse("the option %s is not of the form KEY=VALUE", option);
    char* key = allocateZeroed(equals - option + 1, 1);
    memcpy(key, option, equals - option);
    options.keys[options.count] = key;
    options.values[options.count++] = equals + 1;
  }
  return options;
}

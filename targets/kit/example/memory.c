/* What GCC calls when your code copies or clears a struct. Leave this file out if your SDK has a C library. */

#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    size_t done = 0;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
        for (; size - done >= sizeof(word); done += sizeof(word)) {
            ((word *)to)[done / sizeof(word)] = ((const word *)from)[done / sizeof(word)];
        }
    }
    for (; done < size; done++) ((unsigned char *)to)[done] = ((const unsigned char *)from)[done];
    return to;
}

void *memset(void *to, int value, size_t size) {
    for (size_t done = 0; done < size; done++) ((unsigned char *)to)[done] = (unsigned char)value;
    return to;
}

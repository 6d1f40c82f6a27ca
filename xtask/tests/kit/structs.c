/* A program that copies and clears a struct, for which GCC calls memcpy and memset. It returns 0 if both worked. */

typedef struct {
    int words[64];
} Large;

static Large first, second;

/* The compiler cannot see what these point to, so it cannot leave the work out. */
static Large *volatile from = &first;
static Large *volatile to = &second;

int main(void) {
    from->words[63] = 7;
    *to = *from;
    *from = (Large){{0}};
    return !(to->words[63] == 7 && from->words[63] == 0);
}

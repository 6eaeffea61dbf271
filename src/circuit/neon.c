/* NEON on 64-bit Arm. The call's pointers are in x1 to x7, and its count in x8. */
#include "circuit/assembler.h"

#include <stddef.h>

enum { FIRST_BASE = 1, COUNT = 8, VECTOR_BYTES = 16 };

static void write_word(unsigned char *bytes, uint32_t word)
{
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(word >> 8 * i);
}

static void put(bg_packer *code, uint32_t word)
{
    unsigned char bytes[4];
    write_word(bytes, word);
    bg_pack_raw(code, bytes, sizeof bytes);
}

/* A function must preserve v8 to v15, so they are left out. */
static uint32_t vector_register(unsigned reg)
{
    return reg < 8 ? reg : reg + 8;
}

static void enter(bg_packer *code)
{
    for (uint32_t i = 0; i < sizeof(bg_circuit_call) / sizeof(void *); i++)
        put(code, 0xF9400000 | i << 10 | (FIRST_BASE + i)); /* ldr from x0 */
}

static void leave(bg_packer *code)
{
    put(code, 0xD65F03C0); /* ret */
}

static void add(bg_packer *code, uint32_t reg, uint32_t amount)
{
    put(code, 0x91000000 | amount << 10 | reg << 5 | reg);
}

static void count_down(bg_packer *code, uint32_t step)
{
    put(code, 0xF1000000 | step << 10 | COUNT << 5 | COUNT); /* subs */
}

enum { NOT_BELOW = 2, BELOW = 3 };

static uint32_t branch(uint32_t condition, size_t from, size_t to)
{
    return 0x54000000 | (uint32_t)((to - from) / 4 & 0x7FFFF) << 5 | condition;
}

/* The count runs one step ahead, so that a single subtraction also tests it. */
static size_t begin_loop(bg_packer *code, unsigned step)
{
    count_down(code, step);
    put(code, 0); /* for a branch past the loop */
    return code->length;
}

static void end_loop(bg_packer *code, size_t mark, unsigned step, unsigned bases, unsigned bytes)
{
    for (uint32_t i = 0; i < BG_BASES; i++)
        if (bases >> i & 1)
            add(code, FIRST_BASE + i, bytes);
    count_down(code, step);
    put(code, branch(NOT_BELOW, code->length, mark));
    if (!code->failed)
        write_word(code->bytes + mark - 4, branch(BELOW, mark - 4, code->length));
    add(code, COUNT, step);
}

static uint32_t address_bits(bg_address address)
{
    return (uint32_t)address.index << 10 | (FIRST_BASE + (uint32_t)address.base) << 5;
}

static void load(const bg_assembler *self, bg_packer *code, unsigned to, bg_operand from)
{
    (void)self;
    if (from.reg == BG_IN_MEMORY)
        put(code, 0x3DC00000 | address_bits(from.address) | vector_register(to)); /* ldr */
    else
        put(code, 0x4EA01C00 | vector_register(from.reg) * 0x10020 |
                      vector_register(to)); /* orr with itself */
}

static void store(const bg_assembler *self, bg_packer *code, bg_address to, unsigned from)
{
    (void)self;
    put(code, 0x3D800000 | address_bits(to) | vector_register(from)); /* str */
}

static void shift(const bg_assembler *self, bg_packer *code, bool is_up, unsigned to, unsigned from)
{
    (void)self;
    put(code, (is_up ? 0x4F415400 : 0x6F7F0400) | vector_register(from) << 5 |
                  vector_register(to)); /* shl or ushr */
}

static void gate(const bg_assembler *self, bg_packer *code, const bg_gate *logic, unsigned to,
                 unsigned first, bg_operand last)
{
    (void)self;
    static const uint32_t opcodes[] = {[BG_AND] = 0x4E201C00,
                                       [BG_OR] = 0x4EA01C00,
                                       [BG_XOR] = 0x6E201C00,
                                       [BG_AND_NOT] = 0x4E601C00};
    put(code, opcodes[logic->operation] | vector_register(first) << 16 |
                  vector_register(last.reg) << 5 | vector_register(to));
}

const bg_assembler bg_neon_assembler = {.registers = 24,
                                        .vector_bytes = VECTOR_BYTES,
                                        .enter = enter,
                                        leave,
                                        begin_loop,
                                        end_loop,
                                        load,
                                        store,
                                        shift,
                                        gate};

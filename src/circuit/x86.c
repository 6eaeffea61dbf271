/* SSE2, AVX2 and AVX-512, for the System V calling convention. Only registers that a function may
 * overwrite are used, so nothing is saved. */
#include "circuit/assembler.h"

#include <stddef.h>

enum { RAX = 0, RCX = 1, RDX = 2, RSI = 6, RDI = 7, R8 = 8, R9 = 9, R10 = 10, COUNT = R10 };

/* None of them is one that an address would need a further byte for. The argument comes in RDI. */
static const uint8_t base_registers[BG_BASES] = {RAX, RCX, RDX, RSI, R8, R9, RDI};

#define PUT(code, ...)                                                                             \
    bg_pack_raw(code, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static void put_32(bg_packer *code, uint32_t value)
{
    PUT(code, (uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
        (uint8_t)(value >> 24));
}

static uint8_t mod_rm(unsigned mode, unsigned reg, unsigned rm)
{
    return (uint8_t)(mode << 6 | reg % 8 << 3 | rm % 8);
}

static void load_field(bg_packer *code, unsigned reg, size_t offset)
{
    PUT(code, reg < 8 ? 0x48 : 0x4C, 0x8B, mod_rm(1, reg, RDI), (uint8_t)offset); /* mov */
}

static void enter(bg_packer *code)
{
    PUT(code, 0xF3, 0x0F, 0x1E, 0xFA); /* endbr64, where an indirect call may land */
    load_field(code, COUNT, offsetof(bg_circuit_call, count));
    for (size_t i = 0; i < BG_BASES; i++)
        load_field(code, base_registers[i], i * sizeof(void *));
}

/* Its callers go on with vectors as wide, so it needs no vzeroupper. */
static void leave(bg_packer *code)
{
    PUT(code, 0xC3); /* ret */
}

enum { ADD = 0, SUB = 5, BELOW = 0x82, NOT_BELOW = 0x83 };

static void arithmetic(bg_packer *code, unsigned operation, unsigned reg, unsigned amount)
{
    PUT(code, reg < 8 ? 0x48 : 0x49, 0x81, mod_rm(3, operation, reg));
    put_32(code, amount);
}

static void jump(bg_packer *code, uint8_t condition, size_t to)
{
    PUT(code, 0x0F, condition);
    put_32(code, (uint32_t)(to - (code->length + 4)));
}

/* The count runs one step ahead, so that a single subtraction also tests it. */
static size_t begin_loop(bg_packer *code, unsigned step)
{
    arithmetic(code, SUB, COUNT, step);
    jump(code, BELOW, 0);
    return code->length;
}

static void end_loop(bg_packer *code, size_t mark, unsigned step, unsigned bases, unsigned bytes)
{
    for (size_t i = 0; i < BG_BASES; i++)
        if (bases >> i & 1)
            arithmetic(code, ADD, base_registers[i], bytes);
    arithmetic(code, SUB, COUNT, step);
    jump(code, NOT_BELOW, mark);
    for (size_t i = 0; i < 4 && !code->failed; i++) /* The first jump comes here. */
        code->bytes[mark - 4 + i] = (uint8_t)((code->length - mark) >> 8 * i);
    arithmetic(code, ADD, COUNT, step);
}

/* What the prefix of a vector instruction says. All those here have the implied prefix 66. */
typedef struct fields {
    unsigned map; /* 1 for the opcodes after 0F, and 3 for those after 0F 3A */
    uint8_t opcode;
    unsigned reg, source; /* `source` is the field vvvv; 0 if there is none */
    bg_operand last;
} fields;

/* Bit `bit` of a register's number, inverted as prefixes hold it. */
static unsigned inverse(unsigned reg, unsigned bit)
{
    return ~reg >> bit & 1;
}

static void put_prefix(const bg_assembler *self, bg_packer *code, const fields *of, unsigned rm)
{
    const unsigned r = inverse(of->reg, 3) << 7, b = inverse(rm, 3) << 5,
                   v = (~of->source & 15) << 3;
    if (self->vector_bytes == 16) /* no VEX, but REX for the higher registers */
        PUT(code, 0x66, (uint8_t)(0x40 | of->reg >> 3 << 2 | rm >> 3), 0x0F);
    else if (self->vector_bytes == 64) /* EVEX, on 64-bit elements */
        PUT(code, 0x62, (uint8_t)(r | inverse(rm, 4) << 6 | b | inverse(of->reg, 4) << 4 | of->map),
            (uint8_t)(0x85 | v), (uint8_t)(0x40 | inverse(of->source, 4) << 3));
    else if (rm < 8) /* the short VEX */
        PUT(code, 0xC5, (uint8_t)(r | v | 5));
    else
        PUT(code, 0xC4, (uint8_t)(r | 0x40 | b | of->map), (uint8_t)(v | 5));
}

static void put_vector(const bg_assembler *self, bg_packer *code, fields of)
{
    const bool is_register = of.last.reg != BG_IN_MEMORY;
    const unsigned rm = is_register ? of.last.reg : base_registers[of.last.address.base];
    const unsigned offset = is_register ? 0 : of.last.address.index * self->vector_bytes;
    /* A short offset counts bytes after VEX, and whole vectors after EVEX. */
    const unsigned short_offset = self->vector_bytes == 64 ? offset / 64 : offset;
    const unsigned mode = is_register ? 3 : offset == 0 ? 0 : short_offset < 128 ? 1 : 2;
    put_prefix(self, code, &of, rm);
    PUT(code, of.opcode, mod_rm(mode, of.reg, rm));
    if (mode == 1)
        PUT(code, (uint8_t)short_offset);
    if (mode == 2)
        put_32(code, offset);
}

static void load(const bg_assembler *self, bg_packer *code, unsigned to, bg_operand from)
{
    put_vector(self, code, (fields){1, 0x6F, to, 0, from}); /* vmovdqa */
}

static void store(const bg_assembler *self, bg_packer *code, bg_address to, unsigned from)
{
    put_vector(self, code, (fields){1, 0x7F, from, 0, {BG_IN_MEMORY, to}});
}

static void shift(const bg_assembler *self, bg_packer *code, bool is_up, unsigned to, unsigned from)
{
    put_vector(self, code,
               (fields){1, 0x73, is_up ? 6 : 2, to, {.reg = from}}); /* vpsllq or vpsrlq */
    PUT(code, 1);
}

static void gate(const bg_assembler *self, bg_packer *code, const bg_gate *logic, unsigned to,
                 unsigned first, bg_operand last)
{
    static const uint8_t opcodes[] = {
        [BG_AND] = 0xDB, [BG_OR] = 0xEB, [BG_XOR] = 0xEF, [BG_AND_NOT] = 0xDF, [BG_TERNARY] = 0x25};
    const bool is_ternary = logic->operation == BG_TERNARY;
    put_vector(self, code,
               (fields){is_ternary ? 3 : 1, opcodes[logic->operation], to, first, last});
    if (is_ternary)
        PUT(code, logic->table);
}

/* An instruction of SSE2 overwrites its first operand, so that is first copied to the result. If
 * the result is the last operand, that moves to the highest register, which is kept for this. */
static void sse2_gate(const bg_assembler *self, bg_packer *code, const bg_gate *logic, unsigned to,
                      unsigned first, bg_operand last)
{
    if (to == last.reg && to != first) {
        if (logic->operation == BG_AND_NOT)
            load(self, code, self->registers, last);
        last.reg = logic->operation == BG_AND_NOT ? self->registers : first;
        first = logic->operation == BG_AND_NOT ? first : to;
    }
    if (to != first)
        load(self, code, to, (bg_operand){.reg = first});
    gate(self, code, logic, to, 0, last);
}

static void sse2_shift(const bg_assembler *self, bg_packer *code, bool is_up, unsigned to,
                       unsigned from)
{
    if (to != from)
        load(self, code, to, (bg_operand){.reg = from});
    shift(self, code, is_up, 0, to);
}

const bg_assembler bg_sse2_assembler = {.registers = 15,
                                        .vector_bytes = 16,
                                        .reads_memory = true,
                                        .enter = enter,
                                        leave,
                                        begin_loop,
                                        end_loop,
                                        load,
                                        store,
                                        sse2_shift,
                                        sse2_gate};
const bg_assembler bg_avx2_assembler = {.registers = 16,
                                        .vector_bytes = 32,
                                        .reads_memory = true,
                                        .enter = enter,
                                        leave,
                                        begin_loop,
                                        end_loop,
                                        load,
                                        store,
                                        shift,
                                        gate};
const bg_assembler bg_avx512_assembler = {.registers = 32,
                                          .vector_bytes = 64,
                                          .has_ternary = true,
                                          .reads_memory = true,
                                          .enter = enter,
                                          leave,
                                          begin_loop,
                                          end_loop,
                                          load,
                                          store,
                                          shift,
                                          gate};

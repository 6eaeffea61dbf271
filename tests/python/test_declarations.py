"""Every struct, enum, constant and signature in bitgrid._c, compiled against the headers."""

import ctypes
import subprocess

import pytest
from support import ROOT

from bitgrid._c import enums, functions, structs
from bitgrid._core.arrays import record_type

SCALARS = {
    None: "void",
    ctypes.c_bool: "bool",
    ctypes.c_char: "char",
    ctypes.c_uint8: "uint8_t",
    ctypes.c_int: "int",
    ctypes.c_uint32: "uint32_t",
    ctypes.c_int64: "int64_t",
    ctypes.c_uint64: "uint64_t",
    ctypes.c_double: "double",
    ctypes.c_char_p: "char *",
    ctypes.c_void_p: "void *",
    ctypes.py_object: "python_object *",
}
STRUCTS = [kind for kind in vars(structs).values() if hasattr(kind, "_fields_")]
ENUMS = [enum for enum in vars(enums).values() if isinstance(enum, enums.Enum)]
FUNCTIONS = [function for function in vars(functions).values() if hasattr(function, "argtypes")]


def c_type(kind, bounds=""):
    if kind in SCALARS:
        return SCALARS[kind] + bounds
    if issubclass(kind, ctypes.Array):
        return c_type(kind._type_, f"{bounds}[{kind._length_}]")
    if issubclass(kind, ctypes.Structure):
        return "bg" + "".join(f"_{c.lower()}" if c.isupper() else c for c in kind.__name__)
    return c_type(kind._type_) + " *"


def struct_checks(kind):
    name = c_type(kind)
    yield f"static_assert(sizeof({name}) == {ctypes.sizeof(kind)});"
    for field, part in kind._fields_:
        yield f"static_assert(offsetof({name}, {field}) == {getattr(kind, field).offset});"
        yield f"static_assert(agree<{c_type(part)}, decltype({name}::{field})>::value);"


def enum_checks(enum):
    """The switch fails to compile if the header has a value that Python lacks."""
    names = [enum.prefix + word.upper() for word in enum.words]
    yield from (f"static_assert({name} == {value});" for value, name in enumerate(names))
    cases = " ".join(f"case {name}:" for name in names)
    yield f"void cover({enum.c_name} value) {{ switch (value) {{ {cases} break; }} }}"


def signature_check(name, result, parameters):
    ours = f"{c_type(result)} (*)({', '.join(map(c_type, parameters))})"
    return f"static_assert(same_signature(({ours})nullptr, {name}));"


def complaints(lines):
    folders = [f"-I{ROOT / folder}" for folder in ("include", "src", "tests/python")]
    command = ["c++", "-std=c++17", "-fsyntax-only", "-Werror=switch", *folders, "-xc++", "-"]
    source = "\n".join(['#include "declarations.hh"', *lines])
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False).stderr


def test_structs():
    assert structs.SweepOptions in STRUCTS
    assert complaints(line for kind in STRUCTS for line in struct_checks(kind)) == ""


def test_enums_and_constants():
    constants = [name for name in vars(enums) if name.startswith("BG_")]
    lines = [f"static_assert({name} == {getattr(enums, name)});" for name in constants]
    assert enums.KIND in ENUMS
    assert complaints(lines + [line for enum in ENUMS for line in enum_checks(enum)]) == ""


def test_signatures():
    assert functions.world_step in FUNCTIONS
    assert complaints(signature_check(f.__name__, f.restype, f.argtypes) for f in FUNCTIONS) == ""


@pytest.mark.parametrize(
    "wrong",
    [
        [signature_check("bg_world_bounds", structs.Size, [ctypes.c_void_p])],
        [signature_check("bg_world_population", ctypes.c_uint32, [ctypes.c_void_p])],
        [signature_check("bg_world_population", ctypes.c_uint64, [])],
        enum_checks(enums.Enum("bg_edges", "BG_EDGES_", "default wrap")),
    ],
)
def test_a_wrong_declaration_is_noticed(wrong):
    assert "error" in complaints(wrong)


@pytest.mark.parametrize("kind", STRUCTS)
def test_numpy_lays_records_out_as_c_does(kind):
    record = record_type(kind)
    assert record.itemsize == ctypes.sizeof(kind)
    assert all(record.fields[name][1] == getattr(kind, name).offset for name, _ in kind._fields_)

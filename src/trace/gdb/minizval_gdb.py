"""Pretty-printers for libminizval's values, and the `mzv-heap` command.

    gdb -x minizval_gdb.py PROGRAM

Everything here reads memory and calls nothing in the program, so it works on either library and
on a core file.
"""

# mypy: allow-subclassing-any
from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import gdb

UNDEF, NULL, FALSE, TRUE, LONG, DOUBLE, STRING, ARRAY, OBJECT, RESOURCE, REFERENCE = range(11)
INDIRECT, PTR = 12, 13
GC_IMMUTABLE = 0x40
HASH_FLAG_PACKED, HASH_FLAG_UNINITIALIZED = 0x04, 0x08
COLOURS = ("", " white", " grey", " purple")
WORDS = {UNDEF: "undef", NULL: "null", FALSE: "false", TRUE: "true"}
ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}

# For each type on the heap: its member of zend_value, and its struct.
HEAP_TYPES = {
    STRING: ("str", "_zend_string"),
    ARRAY: ("arr", "_zend_array"),
    OBJECT: ("obj", "_zend_object"),
    RESOURCE: ("res", "_zend_resource"),
    REFERENCE: ("ref", "_zend_reference"),
}
TYPE_OF_STRUCT = {struct: kind for kind, (_, struct) in HEAP_TYPES.items()}
ZVAL = "_zval_struct"

LONGEST_STRING = 80
MOST_CHILDREN = 32
MOST_LINES = 400
DEEPEST = 16

Children = Iterator[tuple[str, gdb.Value]]


def struct_of(value: gdb.Value) -> str:
    return str(value.type.strip_typedefs().tag)


def spell(character: str) -> str:
    """One character of a PHP string, in a form that cannot steer the terminal."""
    code = ord(character)
    if character in ESCAPES:
        return ESCAPES[character]
    if code < 0x20 or code == 0x7F or 0xDC80 <= code <= 0xDCFF:  # The last are not UTF-8.
        return f"\\x{code & 0xFF:02X}"
    if character.isprintable() and character.encode(gdb.host_charset(), "ignore"):
        return character
    return f"\\u{{{code:X}}}"


def bytes_of(string: gdb.Value) -> bytes:
    length = min(int(string["len"]), LONGEST_STRING)
    if length == 0:
        return b""
    return bytes(gdb.selected_inferior().read_memory(string["val"].address, length))


def printable(data: bytes) -> str:
    return "".join(map(spell, data.decode("utf-8", "surrogateescape")))


def quoted(string: gdb.Value) -> str:
    return f'"{printable(bytes_of(string))}"' + (
        "..." if int(string["len"]) > LONGEST_STRING else ""
    )


def type_of(zval: gdb.Value) -> int:
    return int(zval["u1"]["type_info"]) & 0xFF


def resolve(value: gdb.Value) -> gdb.Value:
    """The struct on the heap that a zval points to. Anything else is returned as it is."""
    if struct_of(value) == ZVAL and type_of(value) == INDIRECT:
        value = value["value"]["zv"].dereference()
    if struct_of(value) == ZVAL and type_of(value) in HEAP_TYPES:
        member, _ = HEAP_TYPES[type_of(value)]
        return value["value"][member].dereference()
    return value


def describe_scalar(zval: gdb.Value) -> str:
    kind = type_of(zval)
    if kind == LONG:
        return f"int({int(zval['value']['lval'])})"
    if kind == DOUBLE:
        return f"float({float(zval['value']['dval'])!r})"
    if kind == PTR:
        return f"ptr({int(zval['value']['ptr']):#x})"
    return WORDS.get(kind, f"<not a zval: type {kind}>")


def describe_table(table: gdb.Value) -> str:
    flags = int(table["u"]["flags"])
    text = f"array({int(table['nNumOfElements'])})"
    if flags & HASH_FLAG_UNINITIALIZED:
        return text
    layout = "packed" if flags & HASH_FLAG_PACKED else "hash"
    return f"{text} {layout} size={int(table['nTableSize'])} used={int(table['nNumUsed'])}"


def describe_contents(kind: int, value: gdb.Value) -> str:
    if kind == STRING:
        return f"string({int(value['len'])}) {quoted(value)}"
    if kind == ARRAY:
        return describe_table(value)
    if kind == OBJECT:
        name = bytes_of(value["ce"]["name"].dereference()).partition(b"\0")[0]
        return f"object({printable(name)})#{int(value['handle'])}"
    if kind == RESOURCE:
        return f"resource({int(value['handle'])})" + (" closed" if int(value["type"]) < 0 else "")
    return "reference"


def describe(value: gdb.Value) -> str:
    """One line for a zval or a heap value; in <> if it is garbage, as a local is until set."""
    try:
        value = resolve(value)
        kind = TYPE_OF_STRUCT.get(struct_of(value))
        if kind is None:
            return describe_scalar(value)
        header = int(value["gc"]["u"]["type_info"])
        if header & 0xF != kind:
            return "<freed, or never set>"
        count = f"refcount={int(value['gc']['refcount'])}"
        if header & GC_IMMUTABLE:
            count = "interned" if kind == STRING else "immutable"
        return f"{describe_contents(kind, value)} {count}{COLOURS[header >> 30]}"
    except gdb.error:
        return "<unreadable>"


def buckets(table: gdb.Value) -> Iterator[tuple[gdb.Value | int, gdb.Value]]:
    """Each key and element, in order. A key is a zend_string or a number."""
    is_packed = int(table["u"]["flags"]) & HASH_FLAG_PACKED
    for index in range(int(table["nNumUsed"])):
        element = table["arPacked"][index] if is_packed else table["arData"][index]["val"]
        if type_of(element) == UNDEF:
            continue
        if is_packed:
            yield index, element
        elif table["arData"][index]["key"]:
            yield table["arData"][index]["key"].dereference(), element
        else:
            yield int(table["arData"][index]["h"].cast(gdb.lookup_type("long"))), element


def property_name(key: gdb.Value | int) -> str:
    return str(key) if isinstance(key, int) else printable(bytes_of(key).split(b"\0", 2)[-1])


def properties(instance: gdb.Value) -> Children:
    slots = instance["properties_table"][0].address
    for index in range(int(instance["ce"]["default_properties_count"])):
        declaration = instance["ce"]["properties_info_table"][index]
        yield property_name(declaration["name"].dereference()), slots[index]
    if instance["properties"]:
        for key, element in buckets(instance["properties"].dereference()):
            if type_of(element) != INDIRECT:
                yield property_name(key), element


def children(value: gdb.Value) -> Children:
    """The label and zval of each thing inside a value."""
    if describe(value).startswith("<"):
        return
    value = resolve(value)
    kind = TYPE_OF_STRUCT.get(struct_of(value))
    try:
        if kind == ARRAY:
            for key, element in buckets(value):
                yield f"[{key if isinstance(key, int) else quoted(key)}]", element
        elif kind == OBJECT:
            yield from properties(value)
        elif kind == REFERENCE:
            yield "val", value["val"]
    except gdb.MemoryError:
        return


class ValuePrinter:
    """A value and one level of its contents, so that a cycle ends."""

    def __init__(self, value: gdb.Value) -> None:
        self._value = value

    def to_string(self) -> str:
        return describe(self._value)

    def children(self) -> Iterator[tuple[str, str]]:
        return ((label, describe(child)) for label, child in children(self._value))


class PointerPrinter:
    """An address and what is there, short enough for a backtrace."""

    def __init__(self, pointer: gdb.Value) -> None:
        self._pointer = pointer

    def to_string(self) -> str:
        return f"{int(self._pointer):#x} {describe(self._pointer.dereference())}"


def is_pointer(value: gdb.Value) -> bool:
    return bool(value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR)


def is_ours(struct: gdb.Type) -> bool:
    struct = struct.strip_typedefs()
    return struct.tag in (ZVAL, *TYPE_OF_STRUCT) and bool(struct.fields())


def find_printer(value: gdb.Value) -> ValuePrinter | PointerPrinter | None:
    if not is_pointer(value):
        return ValuePrinter(value) if is_ours(value.type) else None
    if is_ours(value.type.strip_typedefs().target()) and not value.is_optimized_out and value:
        return PointerPrinter(value)
    return None


def tree(label: str, value: gdb.Value, seen: set[int], indent: str = "") -> Iterator[str]:
    """The lines for a value and all that it reaches. Each value is opened once."""
    text = describe(value)
    target = value if text.startswith("<") else resolve(value)
    if struct_of(target) == ZVAL or target.address is None:
        yield f"{label} = {text}"
        return
    address = int(target.address)
    yield f"{label} --> {address:#x} {text}" + (" (see above)" if address in seen else "")
    if address in seen:
        return
    seen.add(address)

    inside = list(islice(children(target), MOST_CHILDREN + 1))
    shown = inside[:MOST_CHILDREN] if len(indent) < 4 * DEEPEST else []
    for position, (name, child) in enumerate(shown, 1):
        branch, stem = ("`-- ", "    ") if position == len(inside) else ("|-- ", "|   ")
        yield from tree(indent + branch + name, child, seen, indent + stem)
    if len(shown) < len(inside):
        is_array = struct_of(target) == HEAP_TYPES[ARRAY][1]
        total = int(target["nNumOfElements"]) if is_array else sum(1 for _ in children(target))
        yield f"{indent}`-- and {total - len(shown)} more"


class HeapCommand(gdb.Command):
    """Draw the heap that some values reach.

    Usage: mzv-heap EXPRESSION...
    Each is a zval, string, array, object, resource or reference, or a pointer to one.
    Quote an expression that has spaces."""

    def __init__(self) -> None:
        super().__init__("mzv-heap", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        expressions = gdb.string_to_argv(argument)
        if not expressions:
            raise gdb.GdbError("Usage: mzv-heap EXPRESSION...")
        seen: set[int] = set()
        for expression in expressions:
            lines = tree(expression, self.evaluate(expression), seen)
            for line in islice(lines, MOST_LINES):
                gdb.write(line + "\n")
            if next(lines, None):
                gdb.write(f"and more: the drawing stops at {MOST_LINES} lines\n")

    @staticmethod
    def evaluate(expression: str) -> gdb.Value:
        try:
            value = gdb.parse_and_eval(expression)
            value = value.dereference() if is_pointer(value) else value
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None
        if not is_ours(value.type):
            raise gdb.GdbError(f"{expression} is not a zval or a value on the heap.")
        return value


gdb.pretty_printers.append(find_printer)
HeapCommand()

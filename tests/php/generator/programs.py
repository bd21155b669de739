"""Random programs in the PHP subset. The same seed always gives the same program.

A program is a list of statements, one a line, any of which can be left out. They come from
GRAMMAR, where <name> stands for a choice from another rule. Variables are named for what they
usually hold (arrays $a and $b, objects $o and $p, the string $s, the closure $f, anything in $x
and $y), so that most statements work and some fail.

Every program ends: each loop has a bound, and a closure's body calls no closure.
"""

import random
import re
from pathlib import Path

PRELUDE = Path(__file__).with_name("prelude.php").read_text(encoding="utf-8")
STATEMENTS = 24
MAX_DEPTH = 5
START = "[$a, $b, $o, $p, $s] = start(); $f = fn($v = 0) => $v; $x = $y = null;"

# The first choice of each rule is the one taken past MAX_DEPTH, so it must lead to an end.
GRAMMAR: dict[str, str] = {
    "array_variable": "$a | $b",
    "object_variable": "$o | $p",
    "variable": "$x | $y | $x | $y | <array_variable> | <object_variable> | $s",
    "key": "0 | 1 | 2 | 0 | 1 | 9 | -1 | 'k' | 'k' | 'm' | '1' | $s",
    "small": "0 | 1 | 2 | -1",
    "property": "p | q | p | q | extra",
    "place": """$x | $y | $x | $y | <array_variable>[<key>] | <array_variable>[<key>]
        | <object_variable>-><property> | <object_variable>-><property>
        | <array_variable>[<key>][<key>] | <object_variable>->q[<key>] | Plain::$shared[<key>]
        | <object_variable>->p->p | $x[<key>]""",
    "target": "<place> | <place> | <place> | <array_variable>[] | <object_variable>->q[]",
    "source": "<variable> | <variable> | <place>",
    "scalar": "1 | 7 | null | true | 2.5 | 'text' | '12' | count($a)",
    "string": """$s | $s . 'x' | "<$s>" | str_repeat('r', 3) | strtoupper($s) | 'text'
        | sprintf('%s-%03d', $s, <small>) | implode(',', array_keys(<array>)) | (string) 42""",
    "object": """<object_variable> | <object_variable> | new Loud | new Loud(<value>)
        | new Plain(<value>) | new stdClass | clone <object_variable> | (object) <array>
        | (new Loud)->set(<value>) | <rare_object>""",
    "rare_object": """new Plain | new Phoenix(<value>) | new Sore | new Loud(p: <value>)
        | WeakReference::create(<object_variable>) | new Exception('kept')""",
    "array": """<array_variable> | <array_variable> | <array_variable> | [] | [1, 2] | Plain::LIST
        | [<value>] | [<value>, <value>] | [<key> => <value>, <value>] | [&<place>]
        | ['k' => &<variable>, <value>] | [...<array>, <value>] | range(1, 3)
        | (<array> + <array>) | (array) <object_variable> | <made_array> | <made_array>""",
    "made_array": """array_values(<array>) | array_keys(<array>) | array_reverse(<array>)
        | array_merge(<array>, <array>) | array_slice(<array>, <small>, <small>)
        | array_slice(<array>, <small>, preserve_keys: true) | array_filter(<array>)
        | array_map('same', <array>) | array_map(null, <array>, <array>)
        | array_map(fn($v) => [$v, <variable>], <array>) | array_fill(<small>, 2, <value>)
        | array_reduce(<array>, fn($all, $v) => [...$all, $v], []) | compact('x', 's')
        | get_object_vars(<object_variable>) | gather(<value>, name: <value>) | gather(...<array>)
        | link_all(<place>, <variable>) | arguments(<value>, <value>)""",
    "closure": """fn($v = 0) => <variable> | same(...) | (new Loud(<value>))->reader()
        | function ($v = 0) use ($a, &$x) { $x = $v; return $a; }
        | function ($v = 0) use (&$b, $o) { $b[] = $v; return $o; }
        | function ($v = 0) use (&$f) { static $seen = []; $seen[] = $v; return $seen; }
        | static function ($v = 0) use ($y) { peek($y); } | (new Loud)->set(...) | new Plain""",
    "value": """<variable> | <variable> | <variable> | <scalar> | <scalar> | <string> | <array>
        | <array> | <object> | <object> | (<place> ?? <scalar>) | <computed>""",
    "computed": """<place> | <place> | $f | same(<value>) | remember(<value>) | through(<place>)
        | (<target> = <value>) | (<variable> ? <value> : <value>) | (<variable> ?: <value>)
        | array_pop(<array_variable>) | array_shift(<array_variable>) | current(<array_variable>)
        | match (gettype($x)) { 'array' => $x, 'NULL' => <value>, default => 0 }
        | call_user_func('same', <value>) | call_user_func_array('gather', <array>)
        | isset(<place>) | empty(<place>)""",
    "assignment": """<target> = <value>; | <target> = <value>; | <target> = <value>;
        | <target> = &<source>; | <target> = &<source>; | <array_variable> = <array>;
        | <object_variable> = <object>; | <object_variable> = <object>; | $f = <closure>;
        | $s = <string>; | $s .= 'y'; | $s[1] = 'z'; | <place> ??= <value>; | <place> .= 't';
        | <place>++; | <array_variable> += <array>; | $a = &$b; | unset(<place>);
        | unset(<place>); | unset($a); $a = [<scalar>]; | unset($o); $o = new Loud;
        | [<target>, <target>] = <array>; | [$x, &$y] = <array_variable>;
        | ['k' => <target>, 0 => [$y]] = <array>; | [$x, $y] = [$y, $x];
        | <target> = &through(<source>); | $y = &$o->link(); | $GLOBALS['x'] = <value>;""",
    "call": """put(<target>, <value>); | put(value: <value>, target: <place>); | <target> = $f(<value>);
        | $f(); | Plain::keep(<value>); | Plain::$shared = []; | <value>; | same([<value>, fail(<value>)]);
        | array_push(<array_variable>, <value>); | array_unshift(<array_variable>, <value>);
        | array_pop(<array_variable>); | array_shift(<array_variable>); | next(<array_variable>);
        | <target> = array_splice(<array_variable>, <small>, <small>, <array>);
        | array_splice(<array_variable>, <small>, 1); | ksort(<array_variable>);
        | usort(<array_variable>, fn($l, $r) => gettype($l) <=> gettype($r));
        | uasort(<array_variable>, fn($l, $r) => is_array($l) - is_array($r));
        | array_walk(<array_variable>, function (&$v, $k) { $v = [$k, $v]; });
        | extract(['x' => <value>]); | extract($b, EXTR_REFS);""",
    "look": """debug_zval_dump(<variable>); | debug_zval_dump(<variable>); | peek(<value>);
        | debug_zval_dump(<value>); | var_dump(<source>); | print_r(<source>); | var_dump($f);
        | var_export(<variable>); | echo json_encode(<variable>), "\\n";
        | var_dump(key(<array_variable>)); | var_dump(gc_collect_cycles());
        | var_dump(gc_collect_cycles());""",
    "simple": "<assignment> | <assignment> | <assignment> | <assignment> | <call> | <call> | <look>",
    "loop_body": "{ echo $k, ' '; <simple> if (++$turns > 5) break; }",
    "block": """$turns = 0; foreach (<array> as $k => $x) <loop_body>
        | $turns = 0; foreach (<array_variable> as $k => &$y) <loop_body>
        | $turns = 0; foreach (<object_variable> as $k => $x) <loop_body>
        | $turns = 0; foreach (<object_variable> as $k => &$y) <loop_body>
        | for ($i = 0; $i < 3; $i++) { <simple> } | if (<value>) { <simple> } else { <simple> }
        | try { <simple> fail(<value>); } finally { <simple> }
        | switch (gettype(<value>)) { case 'array': <simple> case 'object': <simple> break; }
        | $x = (function ($a, &$b, $o) use ($p, $s, $f, &$y) { $x = 0; <simple> <simple> <simple>
          return <value>; })($a, $b, $o);
        | (function () { global $a, $o, $s; [, $b, , $p] = start(); $f = 'gather'; $x = $y = 0;
          <simple> <simple> <look> })();""",
    "statement": "<simple> | <simple> | <simple> | <simple> | <simple> | <block>",
}
CHOICES = {rule: " ".join(text.split()).split(" | ") for rule, text in GRAMMAR.items()}

ENDINGS = [
    "debug_zval_dump($a, $b, $o, $p, $s, $x, $y);",
    "unset($a, $b, $o, $p, $f, $x, $y); Plain::$shared = [];",
    "var_dump(gc_collect_cycles());",
    "exit(3);",
]


def expand(rule: str, dice: random.Random, depth: int = 0) -> str:
    """One choice of `rule`, with the rules that it names expanded in turn."""
    choice = CHOICES[rule][0] if depth > MAX_DEPTH else dice.choice(CHOICES[rule])
    return re.sub(r"<([a-z_]+)>", lambda name: expand(name[1], dice, depth + 1), choice)


def statements(seed: int) -> list[str]:
    """The statements of program number `seed`."""
    dice = random.Random(seed)
    body = [expand("statement", dice) for _ in range(STATEMENTS)]
    odds = [1, 0.6, 0.8, 0.1]
    return body + [line for line, odd in zip(ENDINGS, odds, strict=True) if dice.random() < odd]


def source(lines: list[str]) -> str:
    """A whole script. A statement that throws is reported, and the next one runs."""
    guarded = [f"try {{ {line} }} catch (Throwable $e) {{ report($e); unset($e); }}" for line in lines]
    return "\n".join([PRELUDE, START, *guarded, ""])

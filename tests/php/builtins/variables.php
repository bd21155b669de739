<?php
// compact() and extract() reach into the caller's variables.
show(
    function () { $a = 1; $b = &$a; $n = null; return compact('a', ['b', ['n']]); },
    fn() => compact('missing', 1, [null]),
    function () { $x = 1; $names = ['x']; $names[] = &$names; return compact($names); },
    fn() => compact('this'),
    function () { $f = 'compact'; return $f('a'); },
    function () { $f = 'extract'; return $f([]); },
    function () { $a = 1; $link = &$a; return [extract(['a' => 2, 'b' => 3, 0 => 4, '1a' => 5, '' => 6, 'é' => 7]), $link, $b, $é]; },
    function () { $from = ['a' => 1]; $copy = $from; extract($from, EXTR_REFS); $a++; return [$from, $copy]; },
    function () { $from = ['from' => 1, 'b' => 2]; return [extract($from), $from, $b]; },
    function () { $from = ['from' => 1, 'b' => 2]; return [extract($from, EXTR_REFS), $from, $b]; },
    fn() => extract(['a' => 1], EXTR_REFS),
    fn() => extract(['this' => 1]),
    fn() => extract(['GLOBALS' => 1]),
    fn() => extract([], 99),
    fn() => extract([], -1),
    fn() => extract([], 2),
    fn() => extract([], 3, '1 '),
    fn() => extract(1),
);

function extract_as($flags)
{
    $old = 'kept';
    $new = $p_old = $p_new = $p_5 = $p_this = null;
    unset($new);
    $count = extract(['old' => 1, 'new' => 2, 5 => 3, '' => 4, 'this' => 5], $flags, 'p');
    echo $flags, ': ', json_encode([$count, $old, $new ?? 0, $p_old, $p_new, $p_5, $p_this]), "\n";
}
for ($type = 1; $type <= 6; $type++) {
    extract_as($type);
}

class Box
{
    public $size = 1;
    function parts() { return compact('this'); }
}
var_dump((new Box)->parts());

$source = ['shared' => range(1, 1)];
extract($source, EXTR_REFS);
debug_zval_dump($source);
show(
    fn() => extract(['a' => 1], 1 << 9),
    fn() => [extract(['GLOBALS' => 1]), extract(['GLOBALS' => 2]), extract(['GLOBALS' => 2], EXTR_IF_EXISTS)],
);

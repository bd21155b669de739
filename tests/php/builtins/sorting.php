<?php
// Sorts are stable, and each flag compares in its own way.
$mixed = ['x' => 'b10', 'y' => 'B9', 5 => '10', 2 => 9, '1.5' => 1.5, 'z' => true, 0 => null, 7 => '9'];
foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort'] as $sort) {
    foreach ([SORT_REGULAR, SORT_NUMERIC, SORT_STRING, SORT_STRING | 8, 99] as $flags) {
        $a = $mixed;
        $sort($a, $flags);
        echo "$sort $flags ", json_encode($a), "\n";
    }
}
show(
    function () { $a = [[1], 'b', 'a']; sort($a, SORT_STRING); return $a; },
    function () { $a = [3 => 1, 9 => 2]; sort($a); $a[] = 3; return $a; },
    function () { $a = [3, 1, 2]; end($a); asort($a); return key($a); },
    function () { $a = 1; return sort($a); },
    function () { $a = ['b' => 2, 'a' => 1, 'c' => 1]; uasort($a, fn($x, $y) => $x - $y); return $a; },
    function () { $a = [3, 1, 2]; usort($a, fn($x, $y) => ($x - $y) / 10); return $a; },
    function () { $a = [3, 1, 2, 1]; usort($a, fn($x, $y) => $x > $y); return $a; },
    function () { $a = [2, 1]; usort($a, fn(&$x, $y) => 1); return $a; },
    function () { $a = [3, 1, 2]; return usort($a, fn($x, $y) => throw new Error("at $x")); },
    function () { $a = [3, 1, 2]; usort($a, function ($x, $y) use (&$a) { $a[] = 0; return $x - $y; }); return $a; },
);

foreach ([[], [1], [2, 1], ['k' => 1]] as $start) {
    foreach (['sort', 'asort', 'ksort'] as $sort) {
        $a = $start;
        $sort($a);
        debug_zval_dump($a);
    }
}

class Meddler
{
    function __toString() { $GLOBALS['meddled'] = 'replaced'; return 'm'; }
}
$meddled = [new Meddler, 'a'];
var_dump(sort($meddled), $meddled);
$keys = [PHP_INT_MAX => 1, PHP_INT_MAX - 1 => 2];
$texts = ["a\0b", "a\0a"];
show(fn() => [ksort($keys, SORT_NUMERIC), $keys], fn() => [sort($texts, SORT_LOCALE_STRING), $texts]);

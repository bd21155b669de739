<?php
// The functions that change an array in place.
show(
    function () { $a = [5 => 1]; return [array_push($a), array_push($a, 2, [3]), $a]; },
    function () { $a = [PHP_INT_MAX => 1]; return array_push($a, 2); },
    function () { $a = null; return array_push($a, 1); },
    function () { $a = []; return [array_pop($a), array_shift($a)]; },
    function () { $a = [3 => 1, 7 => 2]; array_pop($a); $a[] = 3; return $a; },
    function () { $a = [7 => 1, 3 => 2]; array_pop($a); $a[] = 3; return $a; },
    function () { $a = [-3 => 1]; array_pop($a); $a[] = 3; return $a; },
    function () { $a = [1, 2, 3]; next($a); array_pop($a); return key($a); },
    function () { $a = [5 => 1, 'k' => 2, 9 => 3]; $first = array_shift($a); $a[] = 4; return [$first, $a]; },
    function () { $a = [1, 2, 3, 4]; unset($a[2]); array_shift($a); $a[] = 5; return $a; },
    function () { $a = [5 => 1, 'k' => 2]; return [array_unshift($a, 8, 9), $a, key($a)]; },
);
foreach ([[1], [1, 1], [-1, 1], [1, -1], [9, 1], [-9, 1], [1, -9], [0, 0], [1, null]] as $span) {
    $a = ['a' => 1, 5 => 2, 3, 'b' => 4];
    echo json_encode([array_splice($a, ...$span, replacement: ['k' => 'x']), $a]), "\n";
}
show(
    function () { $a = [1, 2]; array_splice($a, 0, 1, null); array_splice($a, 1, 0, 'x'); return $a; },
    function () { $a = [1]; array_splice($a, 0, 0, (object) ['p' => 2]); return $a; },
    function () { $a = [1, 2]; array_splice($a, 1, 0, $a); return $a; },
);

$shared = range(1, 3);
$copy = $shared;
$linked = &$shared[1];
debug_zval_dump(array_shift($shared), array_splice($shared, 0, 1), $shared, $copy);
$hash = ['k' => 1, 2];
array_shift($hash);
debug_zval_dump($hash);
array_unshift($hash, 0);
debug_zval_dump($hash);
array_splice($hash, 0);
debug_zval_dump($hash);

class Meddler
{
    function __destruct() { $GLOBALS['meddled'][] = 'more'; }
}
$meddled = [new Meddler, 1];
try {
    array_splice($meddled, 0, 1);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

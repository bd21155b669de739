<?php
// The string functions, and when they return the string they were given.
show(
    fn() => strlen(''),
    fn() => strlen("é\0"),
    fn() => strlen(12.5),
    fn() => strlen(null),
    fn() => strlen([]),
    fn() => str_repeat('ab', 3),
    fn() => str_repeat('a', -1),
    fn() => str_repeat('', PHP_INT_MAX),
    fn() => strtoupper("aé\0z{"),
    fn() => implode([1, 2]),
    fn() => implode(', ', [1.0, null, false, true, 'a', [1]]),
    fn() => implode(1, [2, 3]),
    fn() => implode(array: [1, 2], separator: '-'),
    fn() => implode(',', [1, new stdClass]),
    fn() => implode(',', [new stdClass]),
    fn() => implode('a'),
    fn() => implode([], []),
    fn() => implode(',', 2),
);
$built = str_repeat('A', 2);
debug_zval_dump(str_repeat('a', 0), str_repeat('a', 1), strtoupper($built), strtoupper('a'));
debug_zval_dump(implode([]), implode([$built]), implode([1]), implode(['', '']));

<?php
declare(strict_types=1);
// A built-in takes no other scalar from a strict caller, unless it is itself the caller.
show(
    fn() => strlen(1),
    fn() => strlen(null),
    fn() => str_repeat('a', '2'),
    fn() => str_repeat('a', 2.0),
    fn() => round('1.5'),
    fn() => round(1),
    fn() => range(true, 2),
    fn() => range(1, 2, '1'),
    fn() => implode(1, [2]),
    fn() => in_array(1, range(1, 2), 1),
    fn() => array_slice([1, 2], 1, null),
    fn() => sprintf('%d', '1'),
    fn() => array_map('strlen', [12]),
    fn() => array_map(fn(int $n) => $n, ['12']),
    fn() => call_user_func('strlen', 12),
    fn() => memory_get_usage(1),
    fn() => gc_status(1),
);
show(fn() => implode(null, []));

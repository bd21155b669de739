<?php
// Every function knows how many arguments it takes, what they are called, and their types.
$signatures = [
    'var_dump' => ['value' => 1],
    'debug_zval_dump' => ['value' => 1],
    'print_r' => ['value' => 1, 'return' => true],
    'var_export' => ['value' => 1, 'return' => true],
    'json_encode' => ['value' => 1, 'flags' => 0, 'depth' => 1],
    'gettype' => ['value' => 1],
    'get_class' => ['object' => new stdClass],
    'get_object_vars' => ['object' => new stdClass],
    'spl_object_id' => ['object' => new stdClass],
    'is_null' => ['value' => 1],
    'is_callable' => ['value' => 1, 'syntax_only' => true, 'callable_name' => null],
    'gc_collect_cycles' => [],
    'gc_disable' => [],
    'gc_enable' => [],
    'gc_enabled' => [],
    'count' => ['value' => [1], 'mode' => 0],
    'in_array' => ['needle' => 1, 'haystack' => [1], 'strict' => true],
    'array_key_exists' => ['key' => 0, 'array' => [1]],
    'array_is_list' => ['array' => [1]],
    'array_key_first' => ['array' => [1]],
    'array_key_last' => ['array' => [1]],
    'array_keys' => ['array' => [1], 'filter_value' => 1, 'strict' => true],
    'array_values' => ['array' => [1]],
    'array_sum' => ['array' => [1]],
    'range' => ['start' => 1, 'end' => 2, 'step' => 1],
    'array_fill' => ['start_index' => 1, 'count' => 1, 'value' => 1],
    'array_slice' => ['array' => [1], 'offset' => 0, 'length' => 1, 'preserve_keys' => true],
    'array_reverse' => ['array' => [1], 'preserve_keys' => true],
    'array_map' => ['callback' => 'is_int', 'array' => [1]],
    'array_filter' => ['array' => [1], 'callback' => 'is_int', 'mode' => 0],
    'array_reduce' => ['array' => [], 'callback' => 'is_int', 'initial' => 1],
    'array_push' => ['array' => [1]],
    'array_unshift' => ['array' => [1]],
    'array_pop' => ['array' => [1]],
    'array_shift' => ['array' => [1]],
    'array_splice' => ['array' => [1], 'offset' => 0, 'length' => 1, 'replacement' => []],
    'array_walk' => ['array' => [], 'callback' => 'is_int', 'arg' => 1],
    'key' => ['array' => [1]],
    'end' => ['array' => [1]],
    'sort' => ['array' => [1], 'flags' => 0],
    'usort' => ['array' => [1], 'callback' => 'is_int'],
    'call_user_func' => ['callback' => 'gc_enabled'],
    'call_user_func_array' => ['callback' => 'is_int', 'args' => [1]],
    'strlen' => ['string' => 'a'],
    'strtoupper' => ['string' => 'a'],
    'str_repeat' => ['string' => 'a', 'times' => 2],
    'implode' => ['separator' => ',', 'array' => [1]],
    'sprintf' => ['format' => 'a'],
    'round' => ['num' => 1.5, 'precision' => 0, 'mode' => 1],
    'define' => ['constant_name' => 'A', 'value' => 1, 'case_insensitive' => false],
    'error_reporting' => ['error_level' => E_ALL],
];
foreach ($signatures as $function => $arguments) {
    echo "-- $function\n";
    show(
        fn() => $function(...array_reverse($arguments)),
        fn() => $function(),
        fn() => $function(...array_values($arguments), ...[1, 1]),
        fn() => $function(...$arguments, unknown: 1),
    );
    foreach ($arguments as $name => $value) {
        $wrong = [...$arguments, $name => is_array($value) || is_object($value) ? 'text' : [[]]];
        show(fn() => $function(...$wrong));
    }
}

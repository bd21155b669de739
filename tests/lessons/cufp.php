<?php
// What the lessons use of cufp(), in PHP, since real PHP has none.

final class PartialFunc
{
    public function __construct(public $fn, public $params) {}

    public function __invoke(...$rest)
    {
        return ($this->fn)(...$this->params, ...$rest);
    }
}

function cufp($fn, ...$params)
{
    if (!is_callable($fn)) {
        throw new TypeError('cufp(): Argument #1 ($fn) must be a valid callback, '
            . "function \"$fn\" not found or invalid function name");
    }
    return $fn instanceof PartialFunc
        ? new PartialFunc($fn->fn, [...$fn->params, ...$params])
        : new PartialFunc($fn, $params);
}

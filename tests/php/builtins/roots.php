<?php
// Which calls and casts leave a possible root behind.
function roots($label)
{
    echo $label, ': ', gc_status()['roots'], "\n";
    gc_collect_cycles();
}
$list = [range(1, 2), range(1, 2)];
roots('start');
sort($list);
roots('sort');
next($list);
roots('next');
array_splice($list, 0, 0);
roots('array_splice');
extract($list);
roots('extract');
extract($list, EXTR_REFS);
roots('extract by reference');
$object = (object) $list;
$array = (array) $object;
roots('casts');

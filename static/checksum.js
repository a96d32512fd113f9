"use strict";self.rollbookModules??={};
(()=>{var m=Uint32Array.from({length:256},(o,r)=>{for(let e=0;e<8;e++)r=r>>>1^(r&1?3988292384:0);return r}),c=o=>{let r=-1;for(let e=0;e<o.length;e++)r=r>>>8^m[(r^o[e])&255];return~r>>>0};rollbookModules["checksum.js"]={"page/checksum.js":{checksum:c}};})();

"use strict";self.rollbookModules??={};
(()=>{var{importFrom:m,load:d,root:h}=rollbookModules["frame.js"]["page/load.js"];var r=new Map,t=o=>d(`search/${o}.js`).then(()=>r.get(o)),i=({text:o,lead:n})=>(n??o).split(`
`).filter(Boolean).map(e=>{let s=e.indexOf("	");return{row:s<0||n?"":e.slice(0,s),text:e.slice(s+1)}}),l=()=>t("index"),x=o=>t(`text-${o}`),a=o=>t(`words-${o}`),p=o=>t(`length-${o}`);Object.assign(window,{Shards:{put:r.set.bind(r)}});rollbookModules["shards.js"]={"search/shards.js":{index:l,lines:i,ofLength:p,text:x,words:a}};})();

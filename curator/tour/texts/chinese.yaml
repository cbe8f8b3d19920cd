name: 中文
separator: ""
types: {person: 人物, company: 公司, town: 城市}
relations: {works: 任职于, based: 位于, supplies: 供货给, invested: 投资}
names:
  mira: 林岚
  jonas: 周远
  tern: 海燕船舶
  kelp: 青藻工坊
  ferries: 湾区轮渡
  skerry: 礁石资本
  oban: 舟山
  mallaig: 宁波
documents: {profile: 公司简介, news: 新闻, visit: 走访记录, blog: 博客}
sentences:
  mira: 林岚任职于海燕船舶。
  oban: 海燕船舶位于舟山。
  jonas: 周远任职于海燕船舶。
  kelp: 海燕船舶为青藻工坊供货。
  mira_again: 林岚在海燕船舶负责设计。
  skerry: 礁石资本投资了海燕船舶。
  oban_again: 海燕船舶的总部设在舟山。
  ferries: 海燕船舶为湾区轮渡供货。
  mallaig: 湾区轮渡位于宁波。
  rival: 林岚任职于湾区轮渡。

steps:
  plan: [先有计划, Curator 读完一份公司简介，先做出变更计划。图中只是预览，图谱仍然是空的。]
  execute: [执行计划, 一次操作先写入图谱，再提交文档。到这时第 1 版才生效。]
  second_source: [两个来源，一条边, 一篇新闻也提到林岚在哪里任职。边仍然只有一条，但有了两份文档的支持。]
  update_keep: [更新时保留, 新版简介不再提到周远。默认情况下，他的边留在图中，但标为过期，表示已没有文档这样说。]
  update_delete: [更新时删除, 下一版删去了青藻工坊。这次我们选择删除这类边，它随之移除。节点仍在，因为文档变更从不删除节点。]
  failed_chunk: [模型读不出一个分块, 文本分成小段来读，每段叫一个分块。模型在关于舟山的分块上超时。读得不完整就不生成计划，所以一切不变。]
  partial: [接受部分结果, 这次我们接受已经读出的部分。新客户加入图谱，舟山也还在，因为部分结果不会撤回任何事实。]
  retry: [重试, 再次提交同一份文本。只有失败的分块会发给模型，文档随即完整。]
  retraction: [撤回不伤及共有的边, 新闻被撤回，投资关系随之移除。林岚的任职仍有简介支持，所以这条边得以保留。]
  late_message: [迟到的消息遇到墓碑, 那篇新闻的副本迟到了。撤回时留下了墓碑，即一个写着“已撤回”的版本，所以副本被跳过。]
  crash: [崩溃, 进程在加入一份走访记录时中断。]
  recovery: [恢复, 计划在任何写入之前就已保存。恢复从中断处把它做完，不调用模型。]
  conflict: [冲突, 一篇博客说林岚在另一家公司任职，而模式只允许一家。两条边都标为有争议，等人来裁定。]
crashes:
  PREPARED: 计划已保存，图谱和文档都还没有变。
  GRAPH_APPLIED: 图谱里已经有了新的边，文档却还没有登记。
  STATE_COMMITTED: 图谱和文档都已写入，只是操作还没有标为完成。

labels:
  result: 抽取结果
  result_asks: 模型发现了什么？
  plan: 计划
  plan_asks: 将会改变什么？
  operation: 操作
  operation_asks: 写入进行到哪一步？
  document: 文档
  document_asks: 哪个版本在生效？
  none: 无
  complete: 完整
  incomplete: 不完整
  unread: 没有读取文本。
  found: 事实 {facts} 条，调用模型 {calls} 次。
  failed: 失败分块 {failed} 个，调用模型 {calls} 次。
  unplanned: 没有生成计划。
  unchanged: 不变
  idle: 无事可做。
  unstarted: 没有任何写入。
  PREPARED: 计划已保存。
  GRAPH_APPLIED: 图谱已写入。
  STATE_COMMITTED: 文档已提交。
  COMPLETED: 图谱和文档都已写入。
  unknown: "{document}尚未登记。"
  revision: "{document}，第 {revision} 版"
  partial: "{document}，第 {revision} 版（不完整）"
  sources: "{count} 个来源"
  preview: 预览：尚未生效
  half_done: 崩溃之后，恢复之前
  text: "{document}的文本"
  graph: 图谱
  step: 第 {number} 步，共 {count} 步
  next: 下一步
  back: 上一步
  restart: 重新开始
  crash_after: 在哪个阶段之后崩溃
  title: 生命周期导览
  about: 每一步都在真实引擎上运行，使用预设的模型和临时工作区，不会触及你自己的空间。
  own: 现在添加你自己的文档
  prompt: 回车看下一步，b 返回，r 重新开始，q 退出
codes:
  INGESTION: 新增或更新
  RETRACTION: 撤回
  NO_OP: 无变更
  PREPARED: 已准备
  GRAPH_APPLIED: 已写入图谱
  STATE_COMMITTED: 已提交
  COMPLETED: 已完成
  ACTIVE: 生效中
  RETRACTED: 已撤回
kinds: {added: 新增, changed: 变更, kept: 有来源支持, spared: 因另有来源而保留, stale: 过期, removed: 移除, disputed: 有争议}
